package dev.millrace.sql.flow;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.step.Effect;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What is known of some rows before any job has run. They may be a dataset, a stored table or a subquery.
 *
 * @param origins none if they are whole
 * @param markers the columns that tell which rows are deletes; none if no row is one
 * @param totals what was worked out across rows while some were missing
 * @param tables the stored tables whose rows they carry on, each with whether changes were matched with those by key
 * @param source for a column, the source's column whose values it is sure to hold
 */
public record Contents(
        Set<Origin> origins,
        Set<String> markers,
        Set<Effect.Total> totals,
        Map<String, Boolean> tables,
        Function<String, Optional<String>> source) {
    /** A marker that is no column: there may be deletes, and nothing tells which rows they are. */
    static final String LOST = "";

    static final Function<String, Optional<String>> NO_SOURCE = column -> Optional.empty();

    static final Contents WHOLE = new Contents(Set.of(), Set.of(), Set.of(), Map.of(), Optional::of);

    static Contents of(Origin origin) {
        return new Contents(Set.of(origin), Set.of(), Set.of(), Map.of(), WHOLE.source);
    }

    static Contents ofTable(String table) {
        return new Contents(Set.of(), Set.of(), Set.of(), Map.of(table, false), NO_SOURCE);
    }

    /** The rows of all, one below the other. */
    static Contents stacked(List<Contents> all) {
        Map<String, Boolean> tables = new HashMap<>();
        all.forEach(each -> each.tables.forEach((table, matched) -> tables.merge(table, matched, Boolean::logicalAnd)));
        return new Contents(
                union(all, Contents::origins),
                union(all, Contents::markers),
                union(all, Contents::totals),
                tables,
                column -> agreed(all.stream().map(each -> each.source.apply(column))));
    }

    /** The one answer that all give, if there is any. */
    static Optional<String> agreed(Stream<Optional<String>> answers) {
        List<Optional<String>> distinct = answers.distinct().toList();
        return distinct.size() == 1 ? distinct.get(0) : Optional.empty();
    }

    /** Whether a column is sure to hold the values of the source's column of that name. */
    public boolean isIntact(String column) {
        return source.apply(column).filter(column::equals).isPresent();
    }

    public boolean holdsChanges() {
        return origins.stream().anyMatch(Origin::changes);
    }

    /** Whether deletes stand among the rows as if they were live. */
    public boolean hasLostDeletes() {
        return markers.contains(LOST);
    }

    /** Whether they are the rows of one of these tables, brought up to date by key. */
    public boolean isMergedInto(List<String> written) {
        return written.stream().anyMatch(table -> tables.getOrDefault(table, false));
    }

    Contents withMarkers(Set<String> others) {
        return new Contents(origins, others, totals, tables, source);
    }

    Contents withTables(Map<String, Boolean> others) {
        return new Contents(origins, markers, totals, others, source);
    }

    Contents withSource(Function<String, Optional<String>> other) {
        return new Contents(origins, markers, totals, tables, other);
    }

    /**
     * Once a condition has sorted the deletes out, no marker is needed. The values of a marker that the author has made are not
     * known, so any condition on it counts.
     */
    Contents tested(Set<String> names, boolean sortsOutDeletes) {
        boolean sorted = markers.stream()
                .anyMatch(marker -> names.contains(marker) && (sortsOutDeletes || !marker.equals(Column.CHANGE)));
        return sorted ? withMarkers(hasLostDeletes() ? Set.of(LOST) : Set.of()) : this;
    }

    /** With these markers in place of its own. */
    Contents marked(Set<String> kept) {
        return markers.isEmpty() || hasLostDeletes() ? this : withMarkers(kept.isEmpty() ? Set.of(LOST) : kept);
    }

    /** A total over a table's rows together with changes is what merges them, and misses nothing. */
    Contents totalled(Effect.Total total) {
        if (origins.isEmpty()) {
            return this;
        }
        Set<Effect.Total> more = new HashSet<>(totals);
        more.add(tables.isEmpty() ? total : Effect.Total.AGAINST_TABLE);
        return new Contents(
                origins, markers, more, tables.keySet().stream().collect(toMap(table -> table, table -> true)), source);
    }

    Contents after(Effect effect) {
        Contents chosen = tested(
                effect.tested(),
                effect.tests().stream().anyMatch(test -> test.kind() == Effect.Test.Kind.SORTS_OUT_DELETES));
        Predicate<String> untouched =
                column -> !effect.drops().test(column) && !effect.sets().containsKey(column);
        Set<String> kept = chosen.markers.stream().filter(untouched).collect(toCollection(HashSet::new));
        effect.sets().forEach((column, from) -> {
            if (!Collections.disjoint(from, chosen.markers)) {
                kept.add(column);
            }
        });
        Contents made = chosen.marked(kept)
                .withSource(column -> Optional.ofNullable(effect.renames().get(column))
                        .or(() -> Optional.of(column).filter(untouched))
                        .filter(name -> !name.equals(Effect.ANY)
                                && !effect.sets().containsKey(Effect.ANY)
                                && !effect.renames().containsValue(Effect.ANY))
                        .flatMap(source));
        return effect.total() == null ? made : made.totalled(effect.total());
    }

    private static <T> Set<T> union(List<Contents> all, Function<Contents, Set<T>> part) {
        return all.stream().flatMap(each -> part.apply(each).stream()).collect(toCollection(LinkedHashSet::new));
    }
}
