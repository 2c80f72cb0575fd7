package dev.millrace.config.console.form;

import java.util.List;

/** Finds the values that fields offer. */
public interface Choices {
    Choices NONE = (pick, at) -> List.of();

    /** Empty if they are not known; the user then types one. */
    List<Option> of(Pick pick, Place at);
}
