package dev.millrace.model.step;

/** Keeps the first of equal rows. */
public record Distinct() implements Operation {}
