package dev.millrace.sql.state;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.job.Mode;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extent;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.flow.Lineage;
import dev.millrace.sql.flow.Origin;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells how much of its rows each dataset had in one job. */
public record Extents(DataFlow flow, Mode mode, Bindings bindings, Results results, Parameters parameters) {
    public static Extents of(DataFlow flow, JobContext job, Bindings bindings, Results results) {
        return new Extents(
                flow, job.mode(), bindings, results, Parameters.ofAll(job, flow.plan(), results.parameters()));
    }

    public Extent of(Lineage lineage) {
        Set<Origin> origins = lineage.contents().origins();
        if (origins.isEmpty()) {
            // A stream stays what it was when its subscription changes.
            return least(lineage.streams().stream()
                    .filter(input -> !input.streams().equals(Input.ALL) && !mergesStreams(lineage))
                    .map(input -> noted(input).orElse(Extent.WHOLE)));
        }
        Extent extent = least(origins.stream().map(this::of));
        return extent == Extent.WHOLE && lineage.testsChangeColumn() ? Extent.PART : extent;
    }

    /** Whether other jobs of the subscription, with other values, may deliver other rows of it. */
    public boolean isShared(Origin origin) {
        return bindings.isShared(origin.dataset(), flow.plan());
    }

    /**
     * The key of the changes that a dataset is made of: for each of its columns there, the dataset's column that has its
     * values. Empty unless the key is known, and reaches the dataset unchanged.
     */
    public Map<String, String> keyOf(Lineage lineage, Dataset dataset) {
        Set<Origin> origins = lineage.contents().origins();
        List<String> key = origins.size() == 1 ? keyOf(origins.iterator().next()) : List.of();
        Map<String, String> columns = new LinkedHashMap<>();
        for (String column : key) {
            dataset.columnNames().stream()
                    .filter(name -> lineage.contents()
                            .source()
                            .apply(Effect.fold(name))
                            .equals(Optional.of(Effect.fold(column))))
                    .findFirst()
                    .ifPresent(name -> columns.put(column, name));
        }
        return columns.size() == key.size() ? columns : Map.of();
    }

    /** The changes as they were before any later step; nothing if they were not stored. */
    public Optional<Dataset> rowsOf(Origin origin) {
        if (origin instanceof Origin.Streamed stream) {
            return bound(stream.input()).map(Bindings.StoredStream::dataset);
        }
        return origin instanceof Origin.Compared compared
                ? Optional.ofNullable(resultOf(compared.step()).datasets().get(origin.dataset()))
                : Optional.of(extraction(origin.dataset()).dataset());
    }

    private List<String> keyOf(Origin origin) {
        if (origin instanceof Origin.Streamed stream) {
            return bound(stream.input()).map(Bindings.StoredStream::key).orElse(List.of());
        }
        return origin instanceof Origin.Compared compared
                ? rowsOf(origin).stream()
                        .flatMap(rows ->
                                compared.step().changesKey().stream().map(column -> column.nameIn(rows.columnNames())))
                        .toList()
                : extraction(origin.dataset()).key();
    }

    private Optional<Bindings.StoredStream> bound(Input input) {
        return bindings.streamsOf(input).stream().findFirst();
    }

    public Extraction extraction(String dataset) {
        return results.extracts().stream()
                .filter(each -> each.name().equals(dataset))
                .findFirst()
                .orElseThrow();
    }

    private StepResult resultOf(FlowStep step) {
        return results.steps().get(flow.steps().indexOf(step));
    }

    private Extent of(Origin origin) {
        Extent extent;
        if (origin instanceof Origin.Streamed stream) {
            extent = noted(stream.input()).orElse(stream.changes() ? Extent.CHANGES : Extent.PART);
        } else if (origin instanceof Origin.Compared compared) {
            extent = of(compared.step());
        } else {
            extent = of(extraction(origin.dataset()));
        }
        return extent == Extent.WHOLE && isShared(origin) ? Extent.PART : extent;
    }

    /**
     * A cursor that a user set has no fingerprint, and leaves older rows out on purpose. Records that come with their
     * owners have no cursor of their own. Files that were read before may be gone, so no job has them all.
     */
    private Extent of(Extraction extract) {
        Map<String, Cursor> cursors = bindings.cursors();
        Stream<Cursor> last =
                extract.cursor() == null ? cursors.values().stream() : Stream.ofNullable(cursors.get(extract.name()));
        if (extract.changesOnly() && last.anyMatch(cursor -> cursor.fingerprint() != null)) {
            return Extent.CHANGES;
        }
        boolean files = flow.sources().stream()
                .anyMatch(source -> source.dataset().equals(extract.name()) && source.extract() instanceof FileExtract);
        return files || extract.changesOnly() ? Extent.PART : Extent.WHOLE;
    }

    /** With nothing to compare with, a {@code changes} step gives every row. So does a full job, with the deletes. */
    private Extent of(FlowStep changes) {
        boolean compared = resultOf(changes).baselines().entrySet().stream().anyMatch(left -> {
            Dataset before = bindings.baselines().get(left.getKey());
            return before != null
                    && changes.changesKey().stream()
                            .allMatch(column ->
                                    before.indexOf(column.nameIn(left.getValue().columnNames())) >= 0);
        });
        boolean all = !compared
                || mode == Mode.FULL
                || new Basis(flow, new Origin.Compared(changes)).hasChanged(bindings, results, parameters);
        return all ? Extent.WHOLE : Extent.CHANGES;
    }

    private Optional<Extent> noted(Input input) {
        return bound(input).map(Bindings.StoredStream::extent);
    }

    private static boolean mergesStreams(Lineage lineage) {
        return lineage.steps().stream()
                .anyMatch(step -> step.result().isMergedInto(step.step().tablesWritten()));
    }

    private static Extent least(Stream<Extent> extents) {
        return extents.max(Comparator.naturalOrder()).orElse(Extent.WHOLE);
    }
}
