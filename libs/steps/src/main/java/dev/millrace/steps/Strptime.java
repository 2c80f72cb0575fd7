package dev.millrace.steps;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.parameter.DotNetFormat;
import dev.millrace.sql.duckdb.DuckSql;

/** Translates a .NET date format into a pattern for DuckDB's strptime. */
final class Strptime {
    private Strptime() {}

    /** SQL that gives a timestamp, or null if the text doesn't fit the pattern. */
    static String parse(String text, String pattern) {
        String readable = pattern.endsWith("%z") ? "regexp_replace(%s, 'Z$', '+00')".formatted(text) : text;
        return "try_strptime(%s, %s)".formatted(readable, DuckSql.literal(pattern));
    }

    static String pattern(String format) {
        return DotNetFormat.parse(format).parts().stream()
                .map(part -> part instanceof DotNetFormat.Field field
                        ? specifier(field)
                        : ((DotNetFormat.Literal) part).text().replace("%", "%%"))
                .collect(joining());
    }

    private static String specifier(DotNetFormat.Field field) {
        int count = field.count();
        return switch (field.letter()) {
            case 'y' -> count <= 2 ? "%y" : "%Y";
            case 'M' -> numberOrName(count, "%m", "%b", "%B");
            case 'd' -> numberOrName(count, "%d", "%a", "%A");
            case 'H' -> "%H";
            case 'h' -> "%I";
            case 'm' -> "%M";
            case 's' -> "%S";
            case 'f', 'F' -> count <= 6 ? "%f" : "%n";
            case 't' -> "%p";
            case 'z', 'K' -> "%z";
            case 'g' -> "A.D.";
            default -> throw new IllegalArgumentException("No date field: " + field);
        };
    }

    private static String numberOrName(int letters, String number, String shortName, String fullName) {
        if (letters <= 2) {
            return number;
        }
        return letters == 3 ? shortName : fullName;
    }
}
