package dev.millrace.model.extract;

/** Which of the files that match are read. */
public enum Pick {
    ALL,
    /** The one that was modified last. */
    NEWEST,
    /** Those that no successful job has read in their present state. */
    NEW
}
