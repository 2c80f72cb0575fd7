package dev.millrace.model.definition;

import org.jspecify.annotations.Nullable;

/** Something that a user saves under a name. */
public interface Definition {
    Kind kind();

    String name();

    @Nullable
    String title();

    @Nullable
    String description();
}
