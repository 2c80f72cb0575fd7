package dev.millrace.model.parameter;

/** A named value that fills {@code {{name}}}. */
public record Parameter(String name) {}
