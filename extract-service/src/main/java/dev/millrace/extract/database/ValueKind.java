package dev.millrace.extract.database;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What an extract must know of a column's type. */
public enum ValueKind {
    TEXT("text|name|character.*"),
    NUMBER("smallint|integer|bigint|numeric|real|double precision"),
    BOOLEAN("boolean"),
    DATE("date"),
    LOCAL_TIME("timestamp|timestamp without time zone"),
    INSTANT("timestamptz|timestamp with time zone"),
    OTHER(".*");

    private static final Pattern SIZE = Pattern.compile("\\(.*\\)");

    private final Pattern types;

    ValueKind(String types) {
        this.types = Pattern.compile(types);
    }

    /** The kind of a PostgreSQL type. */
    public static ValueKind of(String type) {
        String plain = SIZE.matcher(type).replaceFirst("");
        return plain.endsWith("[]")
                ? OTHER
                : Stream.of(values())
                        .filter(kind -> kind.types.matcher(plain).matches())
                        .findFirst()
                        .orElse(OTHER);
    }

    public boolean isTime() {
        return this == DATE || this == LOCAL_TIME || this == INSTANT;
    }
}
