package dev.millrace.config.console.form;

/** Where the values come from that a field offers. */
public enum Pick {
    DATABASES(true),
    FILE_CONNECTIONS(true),
    HTTP_CONNECTIONS(true),
    DESTINATIONS(true),
    QUERIES(true),
    SUBSCRIPTIONS(true),
    MODELS(true),
    OBJECTS(true),
    SOURCE_TABLES(true),
    SOURCE_COLUMNS(true),
    STREAM_DATASETS(true),
    STREAMS(true),
    DATASETS(false),
    DATASET_COLUMNS(false),
    SQL_TABLES(false),
    SQL_COLUMNS(false),
    SQL_SORT_KEYS(false),
    SQL_WORDS(false),
    TIME_ZONES(false),
    DATE_PRESETS(false);

    private final boolean complete;

    Pick(boolean complete) {
        this.complete = complete;
    }

    /** Whether no other value makes sense, so that the field is a menu rather than a text with suggestions. */
    boolean complete() {
        return complete;
    }
}
