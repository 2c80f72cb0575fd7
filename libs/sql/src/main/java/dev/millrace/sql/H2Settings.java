package dev.millrace.sql;

/** What decides how H2 reads a query, so that saving and running agree. Constants, for processes that lack this library. */
public final class H2Settings {
    /** For the URL of every session. The words are reserved by H2 but not by PostgreSQL, and H2's grammar can spare them. */
    public static final String SESSION =
            ";DATABASE_TO_LOWER=TRUE;NON_KEYWORDS=VALUE,KEY,YEAR,MONTH,DAY,HOUR,MINUTE,SECOND,SET,IF,MINUS,ROWNUM";

    /** For the URL that creates the database. */
    public static final String DATABASE = SESSION + ";MODE=PostgreSQL;DEFAULT_NULL_ORDERING=HIGH";

    public static final String TIMESTAMPTZ = "CREATE DOMAIN timestamptz AS TIMESTAMP WITH TIME ZONE";

    private H2Settings() {}
}
