package dev.millrace.extract.database.dialect;

import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.ValueKind;
import dev.millrace.extract.database.Zones;

/** MySQL writes and compares instants as local times, of which an hour comes twice in autumn. Only their seconds are exact. */
final class MysqlZones implements Zones {
    @Override
    public String enter(boolean ofSource) {
        return "SET time_zone = " + (ofSource ? "@millrace_zone" : "'+00:00'");
    }

    @Override
    public String spelled(SourceColumn column) {
        if (column.kind() != ValueKind.INSTANT) {
            return column.spelled();
        }
        return "CASE WHEN UNIX_TIMESTAMP(%1$s) > 0 THEN CONCAT(%2$s, '+00') ELSE %3$s END"
                .formatted(
                        column.sql(),
                        MysqlType.withoutTrailingZeros("CAST(" + inUtc(column) + " AS CHAR)"),
                        column.spelled());
    }

    /** A zero date has no seconds, and comes before all others. */
    @Override
    public String inUtc(SourceColumn instant) {
        return "CAST(TIMESTAMP '1970-01-01 00:00:00' + INTERVAL IFNULL(UNIX_TIMESTAMP(%s), 0) SECOND AS DATETIME(6))"
                .formatted(instant.sql());
    }

    /** The second part is for the index, and for null: no zone is a day away from UTC. */
    @Override
    public String compared(SourceColumn instant, String operator, String literal) {
        return "(%1$s %2$s %3$s AND %4$s %2$s %3$s %5$s INTERVAL 1 DAY)"
                .formatted(inUtc(instant), operator, literal, instant.sql(), operator.startsWith(">") ? "-" : "+");
    }

    @Override
    public String comparedWithNow(SourceColumn instant, String operator) {
        return compared(instant, operator, "UTC_TIMESTAMP(6)");
    }
}
