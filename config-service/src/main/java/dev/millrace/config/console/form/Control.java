package dev.millrace.config.console.form;

import org.jspecify.annotations.Nullable;

/** A part of a form, as its template draws it. */
public sealed interface Control permits Input, Section {
    Place at();

    /** Whether it takes a row, or at the top of a form a card, of its own. */
    boolean wide();

    /** The name of its values in a submitted form, and its element's id. */
    default String name() {
        return at().pointer().toString();
    }

    /** The same control, seen by a template, which can't cast. */
    default @Nullable Input input() {
        return this instanceof Input input ? input : null;
    }

    default @Nullable Section section() {
        return this instanceof Section section ? section : null;
    }
}
