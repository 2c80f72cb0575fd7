package dev.millrace.publish.load;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.publish.Load;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.OptOuts;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.step.ColumnRef;
import dev.millrace.reporting.ReportingError;
import dev.millrace.reporting.TableWrite;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.Lineage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in what a load leaves open, from how its dataset was made in this job. */
final class LoadPlanner {
    private final StageRequest request;
    private final Set<String> existing;
    private final DataFlow flow;
    private final Map<String, Dataset> datasets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param existing those of the job's tables that have been loaded before */
    LoadPlanner(StageRequest request, Set<String> existing) {
        this.existing = existing;
        this.request = request;
        flow = DataFlow.of(request.plan());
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
        boolean changesOnly = lineage.compared() || sources.stream().anyMatch(Extraction::changesOnly);
        if (load.mode() == null
                && !existing.contains(load.table())
                && sources.stream().anyMatch(this::followsEarlierJobs)) {
            throw new Failure(
                    ReportingError.TABLE_INCOMPLETE,
                    "Table '%s' does not exist, and dataset '%s' holds only the changes since the last job; run a full job to fill it, or set 'mode: merge' to start it without the older rows"
                            .formatted(load.table(), load.dataset()));
        }
        LoadMode mode = requireNonNullElse(load.mode(), changesOnly ? LoadMode.MERGE : LoadMode.REPLACE);
        // A delta's first job replaces, but with the key: its lack then shows at once, and its index is there for the
        // next job.
        boolean keyed = load.mayMerge(flow.holdsChanges(load.dataset()));
        List<String> key = load.key().isEmpty() && keyed ? impliedKey(load, lineage, sources, dataset) : load.key();
        return new TableWrite(
                load.table(),
                dataset,
                mode,
                key,
                optOuts(load, lineage, sources),
                null,
                request.plan().subscription().description());
    }

    /**
     * A cursor that a user set has no fingerprint, and leaves older rows out on purpose. Records that come with their
     * owners have no cursor of their own.
     */
    private boolean followsEarlierJobs(Extraction extract) {
        Map<String, Cursor> cursors = request.bindings().cursors();
        Stream<Cursor> last =
                extract.cursor() == null ? cursors.values().stream() : Stream.ofNullable(cursors.get(extract.name()));
        return extract.changesOnly() && last.anyMatch(cursor -> cursor.fingerprint() != null);
    }

    private static List<String> impliedKey(Load load, Lineage lineage, List<Extraction> sources, Dataset dataset) {
        List<String> key = lineage.maker().isEmpty()
                ? sources.get(0).key()
                : lineage.changesKey().stream()
                        .map(column -> nameOf(column, dataset))
                        .toList();
        if (key.isEmpty()) {
            throw new Failure(ReportingError.MISSING_KEY, load.missingKeyAdvice());
        }
        return key;
    }

    private static String nameOf(ColumnRef column, Dataset dataset) {
        return column instanceof ColumnRef.Indexed indexed
                ? dataset.columnNames().get(indexed.index())
                : ((ColumnRef.Named) column).name();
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
