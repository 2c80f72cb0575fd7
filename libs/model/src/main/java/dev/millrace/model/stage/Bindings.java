package dev.millrace.model.stage;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.query.Input;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a job was given when it was admitted.
 *
 * @param tables by name with suffix; a table that does not exist is absent
 * @param cursors by dataset, as the last successful job left them
 * @param baselines what each {@code changes} step saw in the last successful job
 */
public record Bindings(
        Map<String, TableVersion> tables,
        Map<String, Cursor> cursors,
        Map<String, Dataset> baselines,
        List<BoundInput> streams) {
    public static final Bindings NONE = new Bindings(Map.of(), Map.of(), Map.of(), List.of());

    /** The streams of one query input, oldest first; none if the subscription has left no such stream. */
    public record BoundInput(Input input, List<StoredStream> streams) {}

    public record StoredStream(String jobId, Instant createdAt, Dataset dataset) {}

    /** These bindings, with the tables and streams that they lack taken from later ones. */
    public Bindings completedBy(Bindings later) {
        Map<String, TableVersion> allTables = new HashMap<>(later.tables);
        allTables.putAll(tables);
        List<BoundInput> allStreams = streams.stream()
                .map(bound -> bound.streams().isEmpty()
                        ? new BoundInput(bound.input(), later.streamsOf(bound.input()))
                        : bound)
                .toList();
        return new Bindings(allTables, cursors, baselines, allStreams);
    }

    public List<StoredStream> streamsOf(Input input) {
        return streams.stream()
                .filter(bound -> bound.input().equals(input))
                .findFirst()
                .map(BoundInput::streams)
                .orElse(List.of());
    }
}
