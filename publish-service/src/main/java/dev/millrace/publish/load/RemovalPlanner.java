package dev.millrace.publish.load;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.publish.Load;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.step.Effect;
import dev.millrace.reporting.Removals;
import dev.millrace.sql.flow.Lineage;
import dev.millrace.sql.flow.Origin;
import dev.millrace.sql.state.Extents;
import dev.millrace.sql.state.RowConditions;
import dev.millrace.store.Datasets;
import dev.millrace.store.RowReader;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which rows a merge must remove for its table to end as a whole load would leave it. */
record RemovalPlanner(Extents extents, Datasets datasets, Execution execution) {
    Removals of(Load load, Lineage lineage, Dataset loaded) {
        Set<Origin> origins = lineage.contents().origins();
        if (origins.size() != 1) {
            return Removals.MARKED;
        }
        Origin origin = origins.iterator().next();
        List<String> guard = guard(origin, lineage, loaded);
        Map<String, String> key = extents.keyOf(lineage, loaded);
        boolean alone = extents.flow().plan().subscription().enabledLoads().stream()
                .noneMatch(other -> other.table().equals(load.table()) && !other.equals(load));
        if (key.isEmpty() || !alone || lineage.testsChangeColumn() || lineage.readsTable(load.table())) {

            return new Removals(false, guard, List.of());
        }
        boolean mayLeaveOut = !lineage.steps().isEmpty()
                && !(origin instanceof Origin.Compared compared
                        && lineage.maker().equals(Optional.of(compared.step())));
        Stream<Dataset> leavers = origin instanceof Origin.Extracted
                ? Stream.ofNullable(extents.extraction(origin.dataset()).leavers())
                : Stream.empty();
        Stream<Dataset> considered =
                mayLeaveOut ? considered(origin, lineage, List.copyOf(key.keySet()), guard).stream() : Stream.empty();
        return new Removals(
                false,
                guard,
                Stream.concat(leavers, considered)
                        .filter(keys -> keys.rows() > 0)
                        .map(keys -> keys.named(List.copyOf(key.values())))
                        .toList());
    }

    /** A row that has moved from one country to another is a delete of the first, which must spare the second's row. */
    private List<String> guard(Origin origin, Lineage lineage, Dataset loaded) {
        boolean split = !lineage.contents().markers().isEmpty()
                && (origin instanceof Origin.Streamed || extents.isShared(origin));
        return new RowConditions(extents.flow())
                .columnsOf(lineage).stream()
                        .filter(column -> split && loaded.indexOf(column) >= 0)
                        .toList();
    }

    /**
     * The keys of the changed rows. One that the steps have left out, as a filter does when a row stops matching, must not
     * stay in the table as it was.
     */
    private Optional<Dataset> considered(Origin origin, Lineage lineage, List<String> key, List<String> guard) {
        return extents.rowsOf(origin)
                .filter(changed -> changed.rows() > 0 && key.stream().allMatch(column -> changed.indexOf(column) >= 0))
                .flatMap(changed -> {
                    int change = guard.isEmpty() ? -1 : changed.indexOf(Column.CHANGE);
                    // A delete has old values, which say nothing of a row that another country's job has written since.
                    return ownRows(origin, lineage, changed)
                            .map(own ->
                                    select(changed, key, own.and(row -> change < 0 || !"delete".equals(row[change]))));
                });
    }

    /**
     * Steps also leave out the rows of other parameter values, which must stay. This tells the job's own rows from those;
     * nothing if that can't be told.
     */
    private Optional<Predicate<@Nullable String[]>> ownRows(Origin origin, Lineage lineage, Dataset changed) {
        Predicate<@Nullable String[]> own = row -> true;
        if (!extents.isShared(origin) && !(origin instanceof Origin.Streamed)) {
            return Optional.of(own);
        }
        int after = origin instanceof Origin.Compared compared ? compared.step().index() : -1;
        for (Effect.Test test : new RowConditions(extents.flow()).testsIn(lineage, after)) {
            String column = test.names().stream()
                    .filter(name -> !Effect.isParameter(name))
                    .findFirst()
                    .orElse("");
            int place = changed.indexOf(column);
            if (test.kind() != Effect.Test.Kind.EQUALITY
                    || place < 0
                    || !lineage.contents().isIntact(column)) {
                return Optional.empty();
            }
            String value = extents.parameters()
                    .fill(
                            test.names().stream()
                                    .filter(Effect::isParameter)
                                    .findFirst()
                                    .orElseThrow(),
                            UnaryOperator.identity());
            own = own.and(row -> value.equals(row[place]));
        }
        return Optional.of(own);
    }

    private Dataset select(Dataset dataset, List<String> columns, Predicate<@Nullable String[]> wanted) {
        int[] places = columns.stream().mapToInt(dataset::indexOf).toArray();
        try (RowReader rows = datasets.rows(dataset)) {
            Part part = datasets.writeRows(execution.newKey("keys.csv"), out -> {
                for (@Nullable String[] row : rows) {
                    if (wanted.test(row)) {
                        out.write(Arrays.stream(places)
                                .mapToObj(place -> row[place])
                                .toArray(String[]::new));
                    }
                }
            });
            return new Dataset(
                    Arrays.stream(places).mapToObj(dataset.columns()::get).toList(), List.of(part));
        }
    }
}
