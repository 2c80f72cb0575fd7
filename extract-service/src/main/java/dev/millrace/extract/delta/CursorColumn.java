package dev.millrace.extract.delta;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.database.ValueKind;
import dev.millrace.extract.database.Zone;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Cursor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The column whose values grow as rows are written, and the SQL that compares with it.
 *
 * @param from the FROM clause that {@code inClear} needs
 * @param inClear the condition of the rows whose value users may see
 * @param pseudonymized whether they may see none
 */
public record CursorColumn(
        Zone zone, SourceTable table, SourceColumn column, String from, String inClear, boolean pseudonymized) {
    /** Covers a change of the clocks in autumn, and the long transactions of a source that can't show them. */
    private static final Duration BLIND_LOOK_BACK = Duration.ofHours(1);
    /** Covers values that an application takes from its own clock just before it starts a transaction. */
    private static final Duration SHORT_LOOK_BACK = Duration.ofMinutes(1);

    /** The highest value so far, and the floor below it; a null floor is not above the last one. */
    record Newest(String value, @Nullable String floor) {}

    public CursorColumn {
        if (column.kind() == ValueKind.BOOLEAN || column.kind() == ValueKind.OTHER) {
            throw new Failure(
                    SourceError.INVALID_OPTION,
                    "Column '%s' is of type %s, so it can't be a cursor; choose a time, a date or a number that grows with each change"
                            .formatted(column.name(), column.type()));
        }
    }

    Cursor.Kind kind() {
        if (column.kind() == ValueKind.NUMBER) {
            return column.type().matches("smallint|integer|bigint") ? Cursor.Kind.WHOLE_NUMBER : Cursor.Kind.NUMBER;
        }
        return column.kind().isTime() ? Cursor.Kind.TIME : Cursor.Kind.TEXT;
    }

    Duration defaultLookBack(boolean seesWriters) {
        if (!seesWriters || (column.kind() != ValueKind.INSTANT && column.kind() != ValueKind.NUMBER)) {
            return BLIND_LOOK_BACK;
        }
        return column.kind() == ValueKind.NUMBER && column.generated() ? Duration.ZERO : SHORT_LOOK_BACK;
    }

    /** Null if no value is above {@code after}. A time in the future does not count, as it would hide all rows until then. */
    @Nullable
    Newest newest(Session session, @Nullable String after, @Nullable String lastFloor, Duration lookBack) {
        String floor = zone.value(column);
        List<String> conditions =
                new ArrayList<>(List.of("NOT " + zone.dialect().hasNoValue(column), inClear));
        if (column.kind().isTime()) {
            floor = "%s - INTERVAL '%s' SECOND"
                    .formatted(floor, lookBack.plusMillis(999).toSeconds());
            floor = column.kind() == ValueKind.DATE ? "CAST(" + floor + " AS DATE)" : floor;
            conditions.add(zone.comparedWithNow(column, "<="));
        }
        if (after != null) {
            conditions.add(zone.compared(column, ">", after));
        }
        String raised = lastFloor == null
                ? floor
                : "CASE WHEN %1$s > %2$s THEN %1$s END".formatted(floor, zone.literal(column, lastFloor));
        String sql = "SELECT %s, %s AS millrace_floor FROM %s WHERE %s ORDER BY %s DESC LIMIT 1"
                .formatted(
                        zone.spelled(column),
                        zone.dialect().asText(raised),
                        from,
                        String.join(" AND ", conditions),
                        column.sql());
        List<Newest> found = new ArrayList<>();
        session.enter(zone);
        session.forEachRow(sql, row -> found.add(new Newest(row.getString(1), row.getString(2))));
        return found.isEmpty() ? null : found.get(0);
    }

    /** The rows from a value on, and those that have none. */
    String since(@Nullable String start) {
        return start == null
                ? "TRUE"
                : "(%s OR %s)"
                        .formatted(
                                zone.compared(column, ">=", start),
                                zone.dialect().hasNoValue(column));
    }
}
