package dev.millrace.model.stage;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.query.Input;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a job was given when it was admitted.
 *
 * @param tables by name with suffix; a table that does not exist is absent
 * @param cursors by dataset, as the last successful job left them
 * @param baselines what each {@code changes} step saw in the last successful job
 * @param parameters the values that its cursors and baselines are kept under: its own, and those of the jobs whose streams it reads
 * @param shared the cursors and baselines that are also kept for other values
 * @param bases by dataset, a digest of all else that went into the tables which its changes keep up to date
 */
public record Bindings(
        Map<String, TableVersion> tables,
        Map<String, Cursor> cursors,
        Map<String, Dataset> baselines,
        List<BoundInput> streams,
        Map<String, String> parameters,
        List<String> shared,
        Map<String, String> bases) {
    public static final Bindings NONE = new Bindings(Map.of(), Map.of(), Map.of(), List.of());

    public Bindings {
        parameters = mapOf(parameters);
        shared = listOf(shared);
        bases = mapOf(bases);
    }

    /** For a job with no parameters. */
    public Bindings(
            Map<String, TableVersion> tables,
            Map<String, Cursor> cursors,
            Map<String, Dataset> baselines,
            List<BoundInput> streams) {
        this(tables, cursors, baselines, streams, Map.of(), List.of(), Map.of());
    }

    /**
     * The streams of one query input, oldest first; none if the subscription has left no such stream.
     *
     * @param skipped whether the job follows one that left no such stream, and goes on without all that is made from it
     */
    public record BoundInput(Input input, List<StoredStream> streams, boolean skipped) {
        public BoundInput(Input input, List<StoredStream> streams) {
            this(input, streams, false);
        }
    }

    /**
     * @param extent null if it was not noted
     * @param key that of the changes which it holds, if known
     */
    public record StoredStream(
            String jobId,
            Instant createdAt,
            Dataset dataset,
            @Nullable Extent extent,
            List<String> key) {
        public StoredStream {
            key = listOf(key);
        }

        public StoredStream(String jobId, Instant createdAt, Dataset dataset) {
            this(jobId, createdAt, dataset, null, List.of());
        }
    }

    /** These bindings, with the tables and streams that they lack taken from later ones. */
    public Bindings completedBy(Bindings later) {
        Map<String, TableVersion> allTables = new HashMap<>(later.tables);
        allTables.putAll(tables);
        List<BoundInput> allStreams = streams.stream()
                .map(bound -> bound.streams().isEmpty() && !bound.skipped()
                        ? new BoundInput(bound.input(), later.streamsOf(bound.input()))
                        : bound)
                .toList();
        return new Bindings(allTables, cursors, baselines, allStreams, parameters, shared, bases);
    }

    public List<StoredStream> streamsOf(Input input) {
        return streams.stream()
                .filter(bound -> bound.input().equals(input))
                .findFirst()
                .map(BoundInput::streams)
                .orElse(List.of());
    }

    /** The inputs that the job goes on without. */
    public List<Input> skipped() {
        return streams.stream()
                .filter(BoundInput::skipped)
                .map(BoundInput::input)
                .toList();
    }

    /** Whether jobs with other parameter values may deliver other rows of a dataset of changes. */
    public boolean isShared(String dataset, Plan plan) {
        return plan.hasOverrides() || shared.contains(dataset);
    }

    /** The same, so that these datasets are read from their beginning. */
    public Bindings withoutCursors(Collection<String> datasets) {
        Map<String, Cursor> rest = new HashMap<>(cursors);
        rest.keySet().removeAll(datasets);
        return new Bindings(tables, rest, baselines, streams, parameters, shared, bases);
    }
}
