package dev.millrace.model.extract;

public enum IfMissing {
    FAIL,
    /** The job goes on without the dataset and whatever is made from it. */
    SKIP
}
