package dev.millrace.config.console.form;

import java.util.List;
import java.util.Optional;

/** Finds the values that fields offer. */
public interface Choices {
    Choices NONE = (pick, at) -> List.of();

    /** Empty if they are not known; the user then types one. */
    List<Option> of(Pick pick, Place at);

    /** What to tell the user at a field that has no values to offer. */
    default Optional<String> whyNone(Pick pick, Place at) {
        return Optional.empty();
    }
}
