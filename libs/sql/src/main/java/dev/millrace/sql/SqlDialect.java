package dev.millrace.sql;

import dev.millrace.model.query.Engine;

/** The ways in which engines and sources differ in how they spell names, strings and comments. */
public enum SqlDialect {
    POSTGRES,
    H2,
    DUCKDB,
    MYSQL;

    public static SqlDialect of(Engine engine) {
        return switch (engine) {
            case POSTGRES -> POSTGRES;
            case H2 -> H2;
            case DUCKDB -> DUCKDB;
        };
    }

    /** A string literal with no type of its own. It ends where it should whether or not a backslash escapes. */
    public String literal(String text) {
        String quoted = quote(text, "'");
        if (this == H2 || text.indexOf('\\') < 0) {
            return quoted;
        }
        return (this == MYSQL ? "" : "E") + quoted.replace("\\", "\\\\");
    }

    public String identifier(String name) {
        return quote(name, this == MYSQL ? "`" : "\"");
    }

    /** DuckDB's parser descends from PostgreSQL's. */
    boolean lexesLikePostgres() {
        return this == POSTGRES || this == DUCKDB;
    }

    private static String quote(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }
}
