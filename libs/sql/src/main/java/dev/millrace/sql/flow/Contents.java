package dev.millrace.sql.flow;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import dev.millrace.model.step.Effect;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What is known of some rows before any job has run. They may be a dataset, a stored table or a subquery.
 *
 * @param origins none if they are whole
 * @param markers the columns that tell which rows are deletes; none if no row is one
 * @param totals what was worked out across rows while some were missing
 * @param tables the stored tables whose rows they carry on, each with whether changes were matched with those by key
 * @param intact whether a column is sure to hold the values of the source's column of that name
 */
public record Contents(
        Set<Origin> origins,
        Set<String> markers,
        Set<Effect.Total> totals,
        Map<String, Boolean> tables,
        Predicate<String> intact) {
    /** A marker that is no column: there may be deletes, and nothing tells which rows they are. */
    static final String LOST = "";

    static final Contents WHOLE = new Contents(Set.of(), Set.of(), Set.of(), Map.of(), column -> true);

    static Contents of(Origin origin) {
        return new Contents(Set.of(origin), Set.of(), Set.of(), Map.of(), WHOLE.intact);
    }

    static Contents ofTable(String table) {
        return new Contents(Set.of(), Set.of(), Set.of(), Map.of(table, false), column -> false);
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
                column -> all.stream().allMatch(each -> each.intact.test(column)));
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
        return new Contents(origins, others, totals, tables, intact);
    }

    Contents withTables(Map<String, Boolean> others) {
        return new Contents(origins, markers, totals, others, intact);
    }

    Contents withIntact(Predicate<String> other) {
        return new Contents(origins, markers, totals, tables, other);
    }

    /** Once a condition has read a marker, what becomes of the deletes is the author's choice. */
    Contents tested(Set<String> names) {
        return markers.stream().anyMatch(names::contains)
                ? withMarkers(hasLostDeletes() ? Set.of(LOST) : Set.of())
                : this;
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
                origins, markers, more, tables.keySet().stream().collect(toMap(table -> table, table -> true)), intact);
    }

    Contents after(Effect effect) {
        Contents chosen = tested(effect.tested());
        Predicate<String> untouched =
                column -> !effect.drops().test(column) && !effect.sets().containsKey(column);
        Set<String> kept = chosen.markers.stream().filter(untouched).collect(toCollection(HashSet::new));
        effect.sets().forEach((column, from) -> {
            if (!Collections.disjoint(from, chosen.markers)) {
                kept.add(column);
            }
        });
        Contents made = chosen.marked(kept)
                .withIntact(intact.and(untouched).and(column -> !effect.sets().containsKey(Effect.ANY)));
        return effect.total() == null ? made : made.totalled(effect.total());
    }

    private static <T> Set<T> union(List<Contents> all, Function<Contents, Set<T>> part) {
        return all.stream().flatMap(each -> part.apply(each).stream()).collect(toCollection(LinkedHashSet::new));
    }
}
