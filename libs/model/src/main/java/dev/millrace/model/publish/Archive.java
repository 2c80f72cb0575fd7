package dev.millrace.model.publish;

/** How files are packed. */
public enum Archive {
    NONE,
    /** One archive holds all the files of a job. */
    ZIP,
    /** Each file is compressed by itself. */
    GZIP
}
