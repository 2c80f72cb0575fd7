package dev.millrace.publish.load;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.publish.Load;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Extent;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.OptOuts;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.reporting.Removals;
import dev.millrace.reporting.ReportingError;
import dev.millrace.reporting.TableWrite;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.Lineage;
import dev.millrace.sql.state.Extents;
import dev.millrace.store.Datasets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Fills in what a load leaves open, from how its dataset was made in this job. */
final class LoadPlanner {
    private final StageRequest request;
    private final Set<String> existing;
    private final DataFlow flow;
    private final Extents extents;
    private final RemovalPlanner removals;
    private final Map<String, Dataset> datasets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param existing those of the job's tables that have been loaded before */
    LoadPlanner(StageRequest request, Set<String> existing, Datasets store, Execution execution) {
        this.existing = existing;
        this.request = request;
        flow = DataFlow.of(request.plan());
        extents = Extents.of(flow, request.job(), request.bindings(), request.results());
        removals = new RemovalPlanner(extents, store, execution);
        datasets.putAll(request.results().datasets());
    }

    TableWrite writeFor(Load load) {
        Dataset dataset = datasets.get(load.dataset());
        if (dataset == null) {
            throw new Failure(
                    CommonError.NOT_FOUND,
                    "The load of table '%s' reads the dataset '%s', which this job has not made; choose one of %s"
                            .formatted(load.table(), load.dataset(), String.join(", ", datasets.keySet())));
        }
        Lineage lineage = Lineage.of(flow, load.dataset()).orElseThrow();
        List<Extraction> sources = request.results().extracts().stream()
                .filter(extract -> lineage.extracts().contains(extract.name()))
                .toList();
        Extent extent = extents.of(lineage);
        if (load.mode() == null && !existing.contains(load.table()) && extent == Extent.CHANGES) {
            throw new Failure(
                    ReportingError.TABLE_INCOMPLETE,
                    "Table '%s' does not exist, and dataset '%s' holds only the changes since the last job; run a full job of the subscription that extracts it, or set 'mode: merge' to start it without the older rows"
                            .formatted(load.table(), load.dataset()));
        }
        boolean partial = !lineage.contents().origins().isEmpty();
        // Rows that are worked out against the table as it stands can't take its place.
        boolean replaces = extent == Extent.WHOLE && !(partial && lineage.readsTable(load.table()));
        // Only a merge leaves the column _change out, so it replaces by starting from no rows.
        boolean marked = partial && dataset.indexOf(Column.CHANGE) >= 0;
        LoadMode mode = requireNonNullElse(load.mode(), replaces && !marked ? LoadMode.REPLACE : LoadMode.MERGE);
        // A delta's first job replaces, but with the key: its lack then shows at once, and its index is there for the
        // next job.
        boolean keyed = load.mayMerge(partial || !replaces);
        List<String> key = load.key().isEmpty() && keyed ? impliedKey(load, lineage, sources, dataset) : load.key();
        return new TableWrite(
                load.table(),
                dataset,
                mode,
                key,
                optOuts(load, lineage, sources),
                null,
                request.plan().subscription().description(),
                load.mode() != null ? Removals.MARKED : replaces ? Removals.ALL : removals.of(load, lineage, dataset));
    }

    private static List<String> impliedKey(Load load, Lineage lineage, List<Extraction> sources, Dataset dataset) {
        List<String> key = lineage.maker().isEmpty()
                ? sources.get(0).key()
                : lineage.changesKey().stream()
                        .map(column -> column.nameIn(dataset.columnNames()))
                        .toList();
        if (key.isEmpty()) {
            throw new Failure(ReportingError.MISSING_KEY, load.missingKeyAdvice());
        }
        return key;
    }

    /** A step may put anyone's values in any row and column, so after one there is no telling what to mask. */
    private static @Nullable OptOuts optOuts(Load load, Lineage lineage, List<Extraction> sources) {
        Optional<Extraction> unmasked =
                sources.stream().filter(extract -> extract.optOuts() != null).findFirst();
        if (unmasked.isPresent() && lineage.maker().isPresent()) {
            throw new Failure(
                    ReportingError.UNMASKED_LOAD,
                    load.unmaskedAdvice(unmasked.get().name()));
        }
        return unmasked.map(Extraction::optOuts).orElse(null);
    }
}
