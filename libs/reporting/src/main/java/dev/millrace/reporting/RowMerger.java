package dev.millrace.reporting;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.publish.LoadMode;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Moves staged rows into a table that has rows and types of its own. Columns are matched by name. */
final class RowMerger {
    private static final Pattern NUMBER =
            Pattern.compile("smallint|integer|bigint|real|double precision|numeric[^\\[]*");
    private static final Pattern MOMENT = Pattern.compile("date|timestamp[^\\[]*");

    private final PhysicalTable staged;
    private final PhysicalTable target;
    private final List<String> shared;
    private final List<String> guard;

    /** @param guard see {@link Removals} */
    RowMerger(PhysicalTable staged, PhysicalTable target, List<String> guard) {
        this.guard = guard;
        this.staged = staged;
        this.target = target;
        shared = staged.shape().names().stream()
                .filter(name -> target.shape().indexOf(name) >= 0)
                .toList();
    }

    /** Gives the number of rows that the table has gained, which a merge with deletions may make negative. */
    long apply(LoadMode mode) throws SQLException {
        for (String column : shared) {
            convert(column);
        }
        staged.index("the dataset");
        staged.analyzeKey();
        return mode == LoadMode.MERGE ? merge() : append();
    }

    /** Gives a staged column the table's type, if that leaves every value as it is. A cast alone would round or cut. */
    private void convert(String name) throws SQLException {
        Column wanted = target.shape().column(name);
        if (staged.shape().column(name).type().equals(wanted.type())) {
            return;
        }
        String column = staged.shape().stored(name);
        String converted = "%s::text::%s".formatted(column, wanted.type());
        String widest = widest(wanted.type());
        try {
            OptionalLong altered =
                    staged.firstRow("%1$s::text::%3$s <> %2$s::text::%3$s".formatted(converted, column, widest));
            if (altered.isPresent()) {
                throw target.doesNotFit(wanted, "the value in row " + altered.getAsLong() + " of the dataset");
            }
            Jdbc.update(
                    staged.connection(),
                    "ALTER TABLE %s ALTER %s TYPE %s USING %s"
                            .formatted(staged.name(), column, ColumnTypes.declared(wanted.type()), converted));
        } catch (SQLException e) {
            if (Jdbc.hasState(e, "22")) {
                throw target.doesNotFit(wanted, "a value of the dataset");
            }
            throw e;
        }
    }

    /** The casts under which two values of a type's family are equal only if nothing was lost. */
    private static String widest(String type) {
        if (NUMBER.matcher(type).matches()) {
            return "numeric";
        }
        if (MOMENT.matcher(type).matches()) {
            return "timestamptz";
        }
        // Not every type can be compared, but its text can. Without a length, "character" and "bit" mean a length of
        // one.
        return type.replaceFirst("^character\\(", "bpchar(")
                        .replaceFirst("^bit\\(", "varbit(")
                        .replaceFirst("\\(.*\\)", "")
                + "::text";
    }

    private long append() throws SQLException {
        if (!target.shape().key().isEmpty()) {
            OptionalLong known = staged.firstRow("(%s) IN (SELECT %s FROM %s)"
                    .formatted(
                            staged.shape().stored(target.shape().key()),
                            target.shape().stored(target.shape().key()),
                            target.name()));
            if (known.isPresent()) {
                throw new Failure(
                        ReportingError.DUPLICATE_KEY,
                        "Table '%s' already has the key (%s) of row %s of the dataset. Use 'mode: merge' to update such rows"
                                .formatted(
                                        target.label(),
                                        String.join(", ", target.shape().key()),
                                        known.getAsLong()));
            }
        }
        return Jdbc.update(
                staged.connection(),
                "INSERT INTO %s (opted_out, %s) SELECT opted_out, %s FROM %s ORDER BY row_no"
                        .formatted(
                                target.name(),
                                target.shape().stored(shared),
                                staged.shape().stored(shared),
                                staged.name()));
    }

    /**
     * A dataset that knows nothing of opt-outs leaves a row's flag alone, as it does the columns that it lacks. A row that
     * would stay the same byte for byte is not written again.
     */
    private long merge() throws SQLException {
        String sql = """
                WITH merged AS (
                    MERGE INTO %1$s t USING %2$s s ON %3$s
                    WHEN MATCHED AND %4$s AND %9$s THEN DELETE
                    WHEN MATCHED AND NOT %4$s AND record_image_ne(ROW(t.opted_out, %8$s), ROW(%7$s.opted_out, %6$s))
                        THEN UPDATE SET (opted_out, %5$s) = (%7$s.opted_out, %6$s)
                    WHEN NOT MATCHED AND NOT %4$s THEN INSERT (opted_out, %5$s) VALUES (s.opted_out, %6$s)
                    RETURNING merge_action() AS action)
                SELECT count(*) FILTER (WHERE action = 'INSERT') - count(*) FILTER (WHERE action = 'DELETE') FROM merged""".formatted(
                        target.name(),
                        staged.name(),
                        sameKey(),
                        staged.shape().indexOf(Column.CHANGE) < 0
                                ? "false"
                                : "(%s::text IS NOT DISTINCT FROM 'delete')".formatted(source(Column.CHANGE)),
                        target.shape().stored(shared),
                        shared.stream().map(this::source).collect(joining(", ")),
                        staged.shape().keptWhenMasked() == null ? "t" : "s",
                        shared.stream().map(this::existing).collect(joining(", ")),
                        Stream.concat(
                                        Stream.of("true"),
                                        guard.stream()
                                                .map(name -> "%s::text IS NOT DISTINCT FROM %s::text"
                                                        .formatted(existing(name), source(name))))
                                .collect(joining(" AND ")));
        return Jdbc.query(staged.connection(), sql, row -> row.getLong(1)).get(0);
    }

    /** After a merge: removes the rows that agree with one of these and that the merge did not have. Gives their number. */
    long removeLeftOut(PhysicalTable considered) throws SQLException {
        String agree = considered.shape().columns().stream()
                .map(column -> {
                    boolean sameType = column.type()
                            .equals(target.shape().column(column.name()).type());
                    return (sameType ? "%s = c.%s" : "%s::text = c.%s::text")
                            .formatted(
                                    existing(column.name()), considered.shape().stored(column.name()));
                })
                .collect(joining(" AND "));
        return Jdbc.update(
                staged.connection(),
                "DELETE FROM %s t USING %s c WHERE %s AND NOT EXISTS (SELECT FROM %s s WHERE %s)"
                        .formatted(target.name(), considered.name(), agree, staged.name(), sameKey()));
    }

    private String sameKey() {
        return target.shape().key().stream()
                .map(name -> existing(name) + " = " + source(name))
                .collect(joining(" AND "));
    }

    private String existing(String column) {
        return "t." + target.shape().stored(column);
    }

    private String source(String column) {
        return "s." + staged.shape().stored(column);
    }
}
