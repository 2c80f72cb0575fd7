package dev.millrace.model.failure;

/** Who must act on a failure. */
public enum Fault {
    /** The author of the definition or the data. Trying again changes nothing. */
    USER,
    /** A system that Millrace depends on. The stage is tried again with back-off. */
    OUTSIDE,
    /** Millrace itself. */
    INTERNAL
}
