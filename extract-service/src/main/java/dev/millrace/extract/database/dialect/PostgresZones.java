package dev.millrace.extract.database.dialect;

import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.ValueKind;
import dev.millrace.extract.database.Zones;
import java.util.regex.Pattern;

/** PostgreSQL compares instants as such, but writes them in the session's zone. */
final class PostgresZones implements Zones {
    /** Keeps the zone that a transaction starts in. RESET would miss one that a pooler has set for its client. */
    static final String REMEMBER = "SELECT set_config('millrace.zone', current_setting('TimeZone'), true)";

    private static final Pattern HOLDS_INSTANTS = Pattern.compile("timestamp.* with time zone\\[]|tstz.*range.*");

    private static final String INSTANT = """
            CASE WHEN %1$s >= '0001-01-01 00:00+00' AND %1$s < 'infinity' THEN (%1$s AT TIME ZONE 'UTC')::text || '+00' \
            ELSE replace((%1$s AT TIME ZONE 'UTC')::text, ' BC', '+00 BC') END""";

    /** Cuts the text of an array or a range into instants and what lies between them. */
    private static final String EACH_INSTANT = """
            (SELECT string_agg(coalesce(millrace_part[2], %s), '' ORDER BY millrace_place) \
            FROM regexp_matches(%s::text, '(\\d+-\\d+-\\d+ [\\d:.]+[+-][\\d:]+(?: BC)?)|(\\D+|\\d)', 'g') \
            WITH ORDINALITY millrace_parts(millrace_part, millrace_place))""";

    @Override
    public String enter(boolean ofSource) {
        return ofSource
                ? "SELECT set_config('TimeZone', current_setting('millrace.zone'), true)"
                : "SET LOCAL TimeZone = 'UTC'";
    }

    @Override
    public String spelled(SourceColumn column) {
        if (column.kind() == ValueKind.INSTANT) {
            return INSTANT.formatted(column.sql());
        }
        return HOLDS_INSTANTS.matcher(column.type()).matches()
                ? EACH_INSTANT.formatted(INSTANT.formatted("millrace_part[1]::timestamptz"), column.sql())
                : column.spelled();
    }

    @Override
    public String inUtc(SourceColumn instant) {
        return "(" + instant.sql() + " AT TIME ZONE 'UTC')";
    }

    @Override
    public String compared(SourceColumn instant, String operator, String literal) {
        return String.join(" ", instant.sql(), operator, literal);
    }

    @Override
    public String comparedWithNow(SourceColumn instant, String operator) {
        return compared(instant, operator, "CURRENT_TIMESTAMP");
    }
}
