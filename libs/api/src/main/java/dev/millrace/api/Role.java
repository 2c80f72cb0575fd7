package dev.millrace.api;

/** What a token may do. Each role includes the ones before it. */
public enum Role {
    /** Sees definitions and the state of jobs, but no rows, logs or error texts. */
    VIEWER,
    /** Runs jobs and reads rows. */
    OPERATOR,
    /** Saves queries, subscriptions, files and tables. */
    EDITOR,
    /** Saves connections, data models and tokens, and whatever unmasks. */
    ADMIN
}
