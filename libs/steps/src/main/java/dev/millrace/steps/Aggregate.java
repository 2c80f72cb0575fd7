package dev.millrace.steps;

/** How several values become one. Nulls are passed over; {@code SUM}, {@code MIN} and {@code MAX} read numbers. */
public enum Aggregate {
    SUM,
    MIN,
    MAX,
    COUNT,
    FIRST
}
