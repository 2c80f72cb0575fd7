package dev.millrace.steps;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.step.ColumnRef;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows as SQL that has not run yet. {@code source} stands after FROM, and gives text columns {@code c0, c1, ...}.
 *
 * <p>No column holds the rows' order. DuckDB keeps the order of its input through projections, filters, UNNEST and
 * UNION ALL, and a source holds nothing else. A step that joins, groups or sorts works on a stored table's
 * {@code rowid}, and stores its ordered result.
 *
 * @param depth how many SELECTs are nested in {@code source}
 */
record Relation(String source, List<Column> columns, long rows, int depth, StoredRows stored) {
    Relation(String source, List<Column> columns, long rows, int depth) {
        this(source, columns, rows, depth, StoredRows.NONE);
    }

    static Relation of(Duck.Scan scan) {
        return new Relation(
                scan.sql(),
                scan.columns(),
                scan.rows(),
                0,
                StoredRows.of(scan.files(), scan.rows(), scan.columns().size()));
    }

    /** True only if a glance shows that no two rows agree in all these fields. */
    boolean isKnownUnique(List<Field> key) {
        return new Glance(stored).provesUnique(key).getAsBoolean();
    }

    /** A list that the caller may change. */
    List<Field> fields() {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> new Field(columns.get(index), "c" + index))
                .collect(toCollection(ArrayList::new));
    }

    /** The fields that are named, each once. */
    List<Field> fields(List<ColumnRef> references) {
        return references.stream().map(this::field).distinct().toList();
    }

    /** A list that the caller may change. */
    List<Field> fieldsExcept(List<Field> unwanted) {
        List<Field> rest = fields();
        rest.removeAll(unwanted);
        return rest;
    }

    Field field(ColumnRef reference) {
        return fields().get(indexOf(reference));
    }

    int indexOf(ColumnRef reference) {
        if (reference instanceof ColumnRef.Named named) {
            return find(named.name()).orElseThrow(() -> unknown("'" + named.name() + "'"));
        }
        int index = ((ColumnRef.Indexed) reference).index();
        if (index >= columns.size()) {
            throw unknown(
                    "at index %s (indexes count from 0, and a name that is a number needs quotes)".formatted(index));
        }
        return index;
    }

    /** Where a column stands, whatever its letter case. */
    OptionalInt find(String name) {
        int index = new Dataset(columns, List.of()).indexOf(name);
        return index < 0 ? OptionalInt.empty() : OptionalInt.of(index);
    }

    Relation select(List<Field> fields) {
        String list = IntStream.range(0, fields.size())
                .mapToObj(index -> fields.get(index).sql() + " AS c" + index)
                .collect(joining(", "));
        return new Relation(
                "(SELECT %s FROM %s)".formatted(list, source),
                Field.columns(fields),
                rows,
                depth + 1,
                stored.select(fields));
    }

    /** Adds a field at an index, or last. */
    Relation insert(Field field, @Nullable Integer at) {
        List<Field> fields = fields();
        if (at != null && at > fields.size()) {
            throw StepError.INVALID_STEP.because(
                    "'at' is %s, but there are only %s columns; leave it out to add the column last"
                            .formatted(at, fields.size()));
        }
        fields.add(at == null ? fields.size() : at, field);
        return select(fields);
    }

    /** These rows under other columns, matched by name. One that is missing here is null. */
    Relation alignedTo(List<Column> wanted) {
        List<Field> own = fields();
        List<Field> aligned = new ArrayList<>();
        for (Column column : wanted) {
            OptionalInt index = find(column.name());
            aligned.add(new Field(
                    column, index.isPresent() ? own.get(index.getAsInt()).sql() : Field.NULL));
        }
        return select(aligned);
    }

    /** For a source that gives other rows than those it reads. */
    Relation withRows(long count) {
        return new Relation(source, columns, count, depth);
    }

    /** The source with one more column, {@code n}, that counts its rows from 1. */
    String numbered() {
        return "(SELECT *, row_number() OVER () AS n FROM %s)".formatted(source);
    }

    Failure unknown(String column) {
        return new Failure(
                CommonError.UNKNOWN_COLUMN,
                "there is no column %s; choose one of %s".formatted(column, Field.names(fields())));
    }
}
