package dev.millrace.transform.child;

/** How a child's work on a request ended. */
public enum Outcome {
    DONE,
    /** The engine refused the SQL, or a value. */
    REFUSED,
    UNKNOWN_COLUMN,
    OUT_OF_MEMORY,
    OUT_OF_DISK,
    /** The disk itself is full or broken, within the query's limit. */
    DISK_FAILED
}
