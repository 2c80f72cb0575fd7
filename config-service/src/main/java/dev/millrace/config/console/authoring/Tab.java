package dev.millrace.config.console.authoring;

/** The ways to look at a draft. */
public enum Tab {
    FORM,
    /** The SQL that a query's builder generates. */
    SQL,
    YAML
}
