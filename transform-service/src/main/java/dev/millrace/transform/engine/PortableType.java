package dev.millrace.transform.engine;

import dev.millrace.model.dataset.Column;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The type that H2 and DuckDB give to a column of PostgreSQL's. What the two don't both have is text. */
public final class PortableType {
    public static final String TEXT = "varchar";
    public static final String BYTES = "bytea";
    /** A decimal with no precision, or with more than DuckDB's 38 digits. Each engine has its own way with it. */
    public static final String UNBOUNDED_NUMBER = "numeric";

    /** Takes the table and the column. A constant, for the child processes. */
    public static final String MISFIT = "%s has a value in the column '%s' that the engine's type can't hold, such as a"
            + " MySQL zero date or NaN; convert the column under the extract's 'types', or read a dataset as text from"
            + " x__csv";

    private static final Pattern DECIMAL = Pattern.compile("numeric\\((\\d{1,2}),(\\d{1,2})\\)");

    private PortableType() {}

    public static String of(Column column) {
        String name = column.type().replaceFirst("\\(.*\\)", "");
        return switch (name) {
            case "boolean", "smallint", "integer", "bigint", "real", "double precision", "date", "uuid", BYTES -> name;
            case "time", "time without time zone" -> "time(6)";
            case "timestamp", "timestamp without time zone" -> "timestamp";
            case "timestamptz", "timestamp with time zone" -> "timestamp with time zone";
            case UNBOUNDED_NUMBER -> isBounded(column.type()) ? column.type() : UNBOUNDED_NUMBER;
            default -> TEXT;
        };
    }

    /** Whether the column is given as text though it is none. */
    public static boolean isLacking(Column column) {
        return of(column).equals(TEXT) && !column.hasTextType();
    }

    private static boolean isBounded(String numeric) {
        Matcher decimal = DECIMAL.matcher(numeric);
        return decimal.matches()
                && Integer.parseInt(decimal.group(1)) <= 38
                && Integer.parseInt(decimal.group(2)) <= Integer.parseInt(decimal.group(1));
    }
}
