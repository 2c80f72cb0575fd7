package dev.millrace.model.stage;

/** How much of its rows a dataset has in one job, from the most to the least. */
public enum Extent {
    /** All of them, so it can replace what earlier jobs gave. */
    WHOLE,
    /** A part that needs no earlier job's rows, such as the first files or the first of one country. */
    PART,
    /** What has changed since an earlier job. */
    CHANGES
}
