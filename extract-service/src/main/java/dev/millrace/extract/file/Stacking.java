package dev.millrace.extract.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.extract.file.format.FileError;
import dev.millrace.extract.file.format.Limits;
import dev.millrace.extract.file.format.Partition;
import dev.millrace.extract.file.format.Reading;
import dev.millrace.extract.file.format.Table;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts tables below one another, matching their columns by name in any letter case. Their folders' columns come last. */
final class Stacking {
    private static final String INTEGER = "smallint|integer|bigint";
    private static final String FLOATING = "real|double precision";
    private static final String NUMBER = INTEGER + "|" + FLOATING + "|numeric(\\(.*\\))?";

    private final List<Table> tables;
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Tables without columns, which an empty JSON file gives, add nothing. */
    Stacking(List<Table> all) {
        tables = all.stream()
                .filter(table -> !table.dataset().columns().isEmpty())
                .toList();
        for (Table table : tables) {
            if (!columns.isEmpty() && table.dataset().columnNames().stream().noneMatch(positions::containsKey)) {
                throw table.origin()
                        .failure(
                                FileError.COLUMNS_DIFFER,
                                "it has no column in common with %s; narrow the pattern, or set format.header to false if the files have no header"
                                        .formatted(tables.get(0).origin().name()));
            }
            table.dataset().columns().forEach(column -> add(column, table));
        }
        for (Table table : tables) {
            partitions(table).values().forEach(partition -> add(partition.column(), table));
        }
        columns.replaceAll(column -> column.type().equals(Table.NO_TYPE)
                ? Column.text(column.name())
                : column.lookingNumeric(column.holdsUntypedNumbers() ? true : null));
    }

    /** Only the tables whose columns differ from the whole are written again. */
    Dataset dataset(Reading reading) {
        List<Part> parts = new ArrayList<>();
        for (Table table : tables) {
            int[] targets = table.dataset().columnNames().stream()
                    .mapToInt(this::position)
                    .toArray();
            boolean aligned =
                    Arrays.equals(targets, IntStream.range(0, columns.size()).toArray());
            parts.addAll((aligned ? table.dataset() : rearranged(table, targets, reading)).parts());
        }
        return new Dataset(columns, parts);
    }

    List<String> notes() {
        return Stream.concat(
                        gaps().stream(),
                        tables.stream().flatMap(Stacking::clashes).limit(1))
                .toList();
    }

    private static Stream<String> clashes(Table table) {
        return table.partitions().stream()
                .map(partition -> partition.column().name())
                .filter(name -> table.dataset().indexOf(name) >= 0)
                .map(name -> "%s has a column '%s' of its own, which was read in place of its folder's"
                        .formatted(table.origin().name(), name));
    }

    /** Names the columns that some files lack. */
    private List<String> gaps() {
        List<Table> narrow =
                tables.stream().filter(table -> !lacking(table).isEmpty()).toList();
        if (narrow.isEmpty()) {
            return List.of();
        }
        List<String> lacking = narrow.stream()
                .flatMap(table -> lacking(table).stream())
                .distinct()
                .sorted(Comparator.comparing(this::position))
                .toList();
        return List.of("%s of %s files, such as %s, lack some of the columns %s; their rows have null there"
                .formatted(narrow.size(), tables.size(), narrow.get(0).origin().name(), lacking));
    }

    private List<String> lacking(Table table) {
        Set<String> present = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        present.addAll(table.dataset().columnNames());
        table.partitions().forEach(partition -> present.add(partition.column().name()));
        return columns.stream()
                .map(Column::name)
                .filter(name -> !present.contains(name))
                .toList();
    }

    /** By name in lower case. A file's own column wins over its folder's, which is often a coarser form of it. */
    private static Map<String, Partition> partitions(Table table) {
        Map<String, Partition> byName = new LinkedHashMap<>();
        for (Partition partition : table.partitions()) {
            String name = partition.column().name();
            if (table.dataset().indexOf(name) < 0 && byName.put(name.toLowerCase(Locale.ROOT), partition) != null) {
                throw table.origin()
                        .failure(
                                FileError.AMBIGUOUS_FILE,
                                "two of its folders give the column '%s' a value; rename one".formatted(name));
            }
        }
        return byName;
    }

    private void add(Column column, Table table) {
        Integer known = positions.putIfAbsent(column.name(), columns.size());
        if (known == null) {
            columns.add(column);
            Limits.checkColumns(columns.size(), table.origin(), 1);
        } else {
            Column first = columns.get(known);
            columns.set(
                    known,
                    new Column(first.name(), commonType(first.type(), column.type()))
                            .lookingNumeric(both(first.looksNumeric(), column.looksNumeric())));
        }
    }

    /** A file that has no value in a column has no say. */
    private static @Nullable Boolean both(@Nullable Boolean one, @Nullable Boolean other) {
        return (one == null || Boolean.FALSE.equals(other)) ? other : one;
    }

    /** Numbers stay numbers; other types that differ make text. */
    private static String commonType(String one, String other) {
        if (one.equals(other) || other.equals(Table.NO_TYPE)) {
            return one;
        }
        if (one.equals(Table.NO_TYPE)) {
            return other;
        }
        if (one.matches(INTEGER) && other.matches(INTEGER)) {
            return one.equals("bigint") || other.equals("bigint") ? "bigint" : "integer";
        }
        if (!one.matches(NUMBER) || !other.matches(NUMBER)) {
            return "text";
        }
        return one.matches(FLOATING) && other.matches(FLOATING) ? "double precision" : "numeric";
    }

    private int position(String name) {
        return requireNonNull(positions.get(name));
    }

    private Dataset rearranged(Table table, int[] targets, Reading reading) {
        @Nullable String[] wide = new String[columns.size()];
        partitions(table)
                .values()
                .forEach(partition -> wide[position(partition.column().name())] = partition.value());
        return reading.rewrite(table, columns, (row, number) -> {
            for (int index = 0; index < targets.length; index++) {
                wide[targets[index]] = row[index];
            }
            return wide;
        });
    }
}
