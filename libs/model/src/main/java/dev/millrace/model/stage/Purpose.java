package dev.millrace.model.stage;

/** Why a job exists. Only a {@code RUN} is listed and announced, and moves its subscription's cursors and streams. */
public enum Purpose {
    RUN,
    /** Reads a few rows, and commits and moves nothing. */
    PREVIEW,
    /** Checks the plan's only connection. */
    TEST_CONNECTION,
    /** Lists the tables of the plan's only connection. */
    LIST_TABLES,
    /** Stores the only extract as a lookup or custom table. */
    UPLOAD
}
