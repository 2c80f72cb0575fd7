package dev.millrace.steps;

/** How a column's text is read when it is compared. */
public enum ValueType {
    TEXT,
    NUMBER,
    DATE
}
