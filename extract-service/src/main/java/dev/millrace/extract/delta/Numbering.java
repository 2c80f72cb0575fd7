package dev.millrace.extract.delta;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.millrace.extract.database.SourceColumn;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.stage.Landmarks;
import dev.millrace.model.stage.Overlap;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the numbers of a cursor column have started again. No plain login can read a source's counter, and that may
 * have passed the cursor again anyway, so it compares the rows at both ends with the {@link Landmarks} of the last job.
 */
final class Numbering {
    private static final int ROWS_AT_EACH_END = 16;
    private static final int MARKS_A_ROW = 8;
    private static final Landmarks NOTHING_NOTED = new Landmarks(List.of(), null, false, null);

    private final Versions versions;
    private final DeltaScan.Sampler sampler;
    private final Landmarks.@Nullable Storage storage;
    private final List<String> names;
    private final Map<String, Ends> looks = new HashMap<>();

    /** @param marks one for each of {@link #names} */
    private record Row(BigDecimal number, List<Integer> marks) {}

    /** Each from the end inwards. */
    private record Ends(List<Row> lowest, List<Row> highest) {}

    Numbering(Versions versions, DeltaScan.Sampler sampler, Landmarks.@Nullable Storage storage) {
        this.versions = versions;
        this.sampler = sampler;
        this.storage = storage;
        names = Stream.concat(
                        versions.columns().stream().map(Column::name),
                        versions.extra().stream().map(SourceColumn::name))
                .toList();
    }

    /** Rows that tie with the innermost one of an end may be cut off, so its number belongs to the gap. */
    Landmarks landmarks(String floor) {
        Ends ends = endsUpTo(floor);
        List<Row> rows = new ArrayList<>(ends.lowest());
        Landmarks.Gap gap = null;
        if (rows.size() == ROWS_AT_EACH_END && !ends.highest().isEmpty()) {
            BigDecimal from = rows.get(rows.size() - 1).number();
            BigDecimal to = ends.highest().get(ends.highest().size() - 1).number();
            rows.removeIf(row -> row.number().compareTo(from) >= 0);
            ends.highest().stream()
                    .filter(row ->
                            row.number().compareTo(to) > 0 && row.number().compareTo(from) >= 0)
                    .forEach(rows::add);
            gap = new Landmarks.Gap(from.toString(), to.toString());
        }
        TreeMap<Long, List<Integer>> placesByVariety = IntStream.range(0, names.size())
                .filter(place ->
                        !names.get(place).equals(versions.cursor().column().name()))
                .boxed()
                .collect(groupingBy(
                        place -> rows.stream()
                                .map(row -> row.marks().get(place))
                                .distinct()
                                .count(),
                        TreeMap::new,
                        toList()));
        Map.Entry<Long, List<Integer>> telling =
                requireNonNullElse(placesByVariety.lastEntry(), Map.entry(0L, List.of()));
        return new Landmarks(
                rows.stream()
                        .map(row -> new Landmarks.Row(
                                row.number().toString(),
                                telling.getValue().stream()
                                        .map(row.marks()::get)
                                        .distinct()
                                        .limit(MARKS_A_ROW)
                                        .toList()))
                        .toList(),
                gap,
                telling.getKey() * 2 > rows.size(),
                storage);
    }

    /** @param movedOn whether there are higher numbers than the last job saw */
    boolean startedAgain(Overlap last, boolean movedOn) {
        BigDecimal floor = number(last.floor());
        if (floor == null) {
            return false;
        }
        Landmarks then = requireNonNullElse(last.landmarks(), NOTHING_NOTED);
        if (storage != null && then.storage() != null && storage.replaces(then.storage())) {
            return true;
        }
        Ends ends = endsUpTo(requireNonNull(last.floor()));
        Predicate<Row> noted = row -> last.landmarks() != null && !isIn(then.gap(), row.number());
        boolean fellBack = !movedOn
                && ends.highest().stream()
                        .limit(1)
                        .anyMatch(row -> row.number().compareTo(floor) < 0 && !noted.test(row));
        List<Row> downwards = Stream.concat(ends.highest().stream(), ends.lowest().stream())
                .filter(noted)
                .distinct()
                .sorted(Comparator.comparing(Row::number).reversed())
                .toList();
        return fellBack
                || hasStrangers(downwards, then, floor, number(last.start()))
                || (!then.distinctive() && manyDiffer(ends.lowest(), then));
    }

    /**
     * Numbers that are handed out again replace the rows from some number on, so below a row that has stayed, one that differs
     * was updated. A new number that the overlap would miss counts even there, if the source hands the numbers out.
     */
    private boolean hasStrangers(List<Row> downwards, Landmarks then, BigDecimal floor, @Nullable BigDecimal start) {
        boolean oneStayed = false;
        for (Row row : downwards) {
            List<Landmarks.Row> earlier = ofNumber(row, then);
            if (earlier.isEmpty()) {
                boolean missed = start != null && row.number().compareTo(start) < 0;
                if (missed && (!oneStayed || versions.cursor().column().generated())) {
                    return true;
                }
            } else if (!differs(row, earlier, then)) {
                oneStayed = true;
            } else if (then.distinctive() && !oneStayed && row.number().compareTo(floor) < 0) {
                return true;
            }
        }
        return false;
    }

    /** Rows that look alike agree by chance, and the newest are often updated. So it takes over a third of the oldest. */
    private static boolean manyDiffer(List<Row> oldest, Landmarks then) {
        long differing = oldest.stream()
                .filter(row -> differs(row, ofNumber(row, then), then))
                .count();
        return differing > 1 && differing * 3 > oldest.size();
    }

    private static List<Landmarks.Row> ofNumber(Row row, Landmarks then) {
        return then.rows().stream()
                .filter(earlier -> new BigDecimal(earlier.number()).compareTo(row.number()) == 0)
                .toList();
    }

    /** One distinctive value shows that it is the same row; where there are none, it takes all the values. */
    private static boolean differs(Row row, List<Landmarks.Row> earlier, Landmarks then) {
        return !earlier.isEmpty()
                && earlier.stream()
                        .allMatch(each -> then.distinctive()
                                ? Collections.disjoint(each.marks(), row.marks())
                                : !row.marks().containsAll(each.marks()));
    }

    private static boolean isIn(Landmarks.@Nullable Gap gap, BigDecimal number) {
        return gap != null
                && number.compareTo(new BigDecimal(gap.from())) >= 0
                && number.compareTo(new BigDecimal(gap.to())) <= 0;
    }

    private Ends endsUpTo(String floor) {
        return looks.computeIfAbsent(floor, unused -> new Ends(end(floor, "ASC"), end(floor, "DESC")));
    }

    private List<Row> end(String floor, String direction) {
        CursorColumn cursor = versions.cursor();
        List<Row> rows = new ArrayList<>();
        sampler.read(
                versions.extra(),
                cursor.zone().compared(cursor.column(), "<=", floor),
                cursor.column().sql() + " " + direction,
                ROWS_AT_EACH_END,
                values -> {
                    BigDecimal number = number(values[values.length - 1]);
                    if (number != null) {
                        rows.add(new Row(
                                number,
                                IntStream.range(0, values.length)
                                        .mapToObj(place ->
                                                Digest.of(values, place).low()
                                                        ^ names.get(place).hashCode())
                                        .toList()));
                    }
                });
        return rows;
    }

    /** Null also for NaN and infinity. */
    private static @Nullable BigDecimal number(@Nullable String text) {
        return text == null || text.matches("NaN|-?Infinity") ? null : new BigDecimal(text);
    }
}
