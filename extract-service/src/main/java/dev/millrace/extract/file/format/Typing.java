package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.extract.TargetType;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the columns of one table the types that the extract names under {@code types}, and finds the numbers among the others. */
public final class Typing {
    private final Origin origin;
    private final Notation notation;
    private final List<Column> columns;
    private final Map<Integer, TargetType> types = new TreeMap<>();

    private final Numerals[] numerals;

    Typing(Origin origin, List<Column> stored, Reading reading) {
        this(origin, stored, reading, new Notation(reading.format(), false));
    }

    Typing(Origin origin, List<Column> stored, Reading reading, Notation notation) {
        this.origin = origin;
        this.notation = notation;
        numerals = Stream.generate(Numerals::new).limit(stored.size()).toArray(Numerals[]::new);
        columns = new ArrayList<>(stored);
        Dataset table = new Dataset(stored, List.of());
        reading.types().forEach((name, type) -> {
            int index = table.indexOf(name);
            if (index >= 0) {
                types.put(index, type);
                columns.set(index, new Column(stored.get(index).name(), type.toString()));
            }
        });
    }

    /** One file may lack a column, but not all that are stacked. */
    public static void requireColumns(Origin origin, Dataset stacked, Reading reading) {
        for (String name : reading.types().keySet()) {
            if (stacked.indexOf(name) < 0) {
                throw new Failure(
                        CommonError.UNKNOWN_COLUMN,
                        "%s: there is no column '%s', which 'types' names; choose from %s"
                                .formatted(origin.name(), name, stacked.columnNames()));
            }
        }
    }

    /** Converts a table that is stored already. */
    static Table convert(Table table, Reading reading) {
        List<Column> stored = table.dataset().columns();
        Typing typing = new Typing(table.origin(), stored, reading);
        if (typing.changesNothing()) {
            return table;
        }
        IntPredicate typed = index -> !stored.get(index).type().equals("text");
        return new Table(
                table.origin(),
                reading.rewrite(table, typing.columns, (row, number) -> typing.convert(row, typed, number)));
    }

    boolean changesNothing() {
        return types.isEmpty();
    }

    List<Column> columns() {
        return columns;
    }

    /** Takes note of a row that is stored without being converted. */
    void observe(@Nullable String[] row) {
        for (int index = 0; index < numerals.length; index++) {
            numerals[index].add(row[index]);
        }
    }

    /** The columns, with what the rows so far tell of those that have no type. */
    List<Column> judgedColumns() {
        return IntStream.range(0, columns.size())
                .mapToObj(index ->
                        columns.get(index).lookingNumeric(types.containsKey(index) ? null : numerals[index].verdict()))
                .toList();
    }

    /**
     * Converts a row in place.
     *
     * @param typed which cells the file holds as numbers or dates, not as text
     * @param line 0 for the values of a file's folders
     */
    @Nullable
    String[] convert(@Nullable String[] row, IntPredicate typed, long line) {
        observe(row);
        for (Map.Entry<Integer, TargetType> column : types.entrySet()) {
            int index = column.getKey();
            String value = row[index];
            try {
                row[index] = value == null ? null : notation.convert(value, column.getValue(), typed.test(index));
            } catch (IllegalArgumentException e) {
                String problem = "column '%s' has a value that does not fit the type %s; %s"
                        .formatted(
                                columns.get(index).name(),
                                column.getValue(),
                                notation.advice(requireNonNull(value), column.getValue()));
                throw line == 0
                        ? origin.failure(FileError.VALUE_DOES_NOT_FIT, problem)
                        : origin.failure(FileError.VALUE_DOES_NOT_FIT, line, problem);
            }
        }
        return row;
    }
}
