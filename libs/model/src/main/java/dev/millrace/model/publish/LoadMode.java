package dev.millrace.model.publish;

/** What becomes of a table's rows when a dataset is loaded into it. */
public enum LoadMode {
    /** The dataset takes their place. */
    REPLACE,
    /** Those with a key in the dataset are updated, and the dataset's other rows are added. */
    MERGE,
    /** They stay, and the dataset's rows are added. */
    APPEND
}
