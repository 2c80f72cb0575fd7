package dev.millrace.config.stream;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.millrace.config.Control;
import dev.millrace.config.job.JobEnded;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.job.JobState;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StepResult;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.Origin;
import dev.millrace.sql.flow.Skips;
import dev.millrace.sql.state.Basis;
import dev.millrace.sql.state.Choosers;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where each subscription's next job starts. A bookmark is one of its {@link Kind}s, with the parameter values of the job that
 * left it. A job takes the newest that agrees with it in the parameters that choose the rows, and replaces that in the
 * transaction that marks it as succeeded.
 */
@Singleton
public final class Bookmarks {
    private final Json json;

    enum Kind {
        CURSOR,
        BASELINE,
        /** The digest of a {@link Basis}. */
        BASIS,
        /** When the last stream was left that a follower has put into a table. */
        STREAM
    }

    record Row(Long id, String kind, String name, String parameters, String body) {}

    /** @param parameters only those that choose its rows */
    record Bookmark(long id, Kind kind, String name, Map<String, String> parameters, String body) {}

    /** @param shared the datasets whose cursor or baseline is also kept for other values */
    public record Position(
            Map<String, Cursor> cursors,
            Map<String, Dataset> baselines,
            List<String> shared,
            Map<String, String> bases,
            Map<String, Instant> streams) {}

    private record Values(@JsonValue Map<String, String> values) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Values {}
    }

    Bookmarks(Json json) {
        this.json = json;
    }

    public Position of(DataFlow flow, Map<String, String> values) {
        Position position =
                new Position(new TreeMap<>(), new TreeMap<>(), new ArrayList<>(), new TreeMap<>(), new TreeMap<>());
        Choosers choosers = new Choosers(flow);
        for (Bookmark bookmark : all(flow)) {
            if (!bookmark.parameters().equals(chosen(choosers, bookmark.kind(), bookmark.name(), values))) {
                position.shared.add(StepResult.datasetOf(bookmark.name()));
                continue;
            }
            switch (bookmark.kind()) {
                case CURSOR -> position.cursors.put(bookmark.name(), cursorOf(bookmark));
                case BASELINE -> position.baselines.put(bookmark.name(), json.read(bookmark.body(), Dataset.class));
                case BASIS -> position.bases.put(bookmark.name(), json.read(bookmark.body(), String.class));
                case STREAM -> position.streams.put(bookmark.name(), json.read(bookmark.body(), Instant.class));
            }
        }
        return position;
    }

    /** The stored data that must stay for the bookmarks of all subscriptions. */
    public List<Dataset> allDatasets() {
        return Control.select(
                        Row.class,
                        "SELECT id, kind, name, parameters, body FROM bookmark WHERE kind IN ('CURSOR', 'BASELINE')")
                .stream()
                .flatMap(row -> Kind.valueOf(row.kind()) == Kind.CURSOR
                        ? json.read(row.body(), Cursor.class).datasets().stream()
                        : Stream.of(json.read(row.body(), Dataset.class)))
                .toList();
    }

    /** The same for the bookmarks that a job leaves. */
    public static Stream<Dataset> datasetsLeftBy(Results results) {
        return Stream.concat(
                results.extracts().stream()
                        .flatMap(extract -> Stream.ofNullable(extract.cursor()))
                        .flatMap(cursor -> cursor.datasets().stream()),
                results.steps().stream().flatMap(step -> step.baselines().values().stream()));
    }

    /** What a job did not touch, such as a disabled extract's cursor, stays. */
    void move(@Observes JobEnded ended) {
        Map<String, Object> cursors = new TreeMap<>();
        Map<String, Object> baselines = new TreeMap<>();
        ended.results()
                .extracts()
                .forEach(extract ->
                        Optional.ofNullable(extract.cursor()).ifPresent(cursor -> cursors.put(extract.name(), cursor)));
        ended.results().steps().forEach(step -> baselines.putAll(step.baselines()));
        boolean hasState =
                cursors.size() + baselines.size() + ended.plan().streams().size() > 0;
        if (ended.job().state() == JobState.SUCCEEDED && !ended.job().testMode() && hasState) {
            DataFlow flow = DataFlow.of(ended.plan());
            Map<String, String> values = new HashMap<>(ended.job().parameters());
            values.putAll(ended.bindings().parameters());
            Map<Kind, Map<String, Object>> left = new EnumMap<>(whatWasMerged(ended));
            left.put(Kind.CURSOR, cursors);
            left.put(Kind.BASELINE, baselines);
            put(flow, left, values);
        }
    }

    private static Map<Kind, Map<String, Object>> whatWasMerged(JobEnded ended) {
        DataFlow ran = DataFlow.of(Skips.narrow(ended.plan(), ended.bindings(), ended.results()));
        Parameters parameters =
                Parameters.ofAll(ended.context(), ended.plan(), ended.results().parameters());
        Map<String, Object> bases = new TreeMap<>();
        Map<String, Object> streams = new TreeMap<>();
        for (Basis basis : Basis.all(ran)) {
            if (basis.origin() instanceof Origin.Streamed read) {
                ended.bindings().streamsOf(read.input()).stream()
                        .filter(stream -> !stream.dataset().parts().isEmpty())
                        .forEach(stream -> streams.put(read.dataset(), stream.createdAt()));
            }
            if (ended.results().extracts().stream()
                    .noneMatch(extract -> extract.skipped()
                            && extract.name().equals(basis.origin().dataset()))) {
                bases.put(basis.origin().dataset(), basis.digest(ended.bindings(), ended.results(), parameters));
            }
        }
        return Map.of(Kind.BASIS, bases, Kind.STREAM, streams);
    }

    /** Oldest first. */
    List<Bookmark> all(DataFlow flow) {
        Choosers choosers = new Choosers(flow);
        return Control.call(() -> Control.select(
                        Row.class,
                        "SELECT id, kind, name, parameters, body FROM bookmark WHERE subscription = ?1 ORDER BY id",
                        flow.plan().subscription().name()))
                .stream()
                .map(row -> {
                    Kind kind = Kind.valueOf(row.kind());
                    Map<String, String> values =
                            json.read(row.parameters(), Values.class).values();
                    return new Bookmark(
                            row.id(), kind, row.name(), chosen(choosers, kind, row.name(), values), row.body());
                })
                .toList();
    }

    Cursor cursorOf(Bookmark bookmark) {
        return json.read(bookmark.body(), Cursor.class);
    }

    /** @param bodies by kind and name */
    void put(DataFlow flow, Map<Kind, Map<String, Object>> bodies, Map<String, String> values) {
        Choosers choosers = new Choosers(flow);
        all(flow).stream()
                .filter(old -> bodies.getOrDefault(old.kind(), Map.of()).containsKey(old.name())
                        && old.parameters().equals(chosen(choosers, old.kind(), old.name(), values)))
                .forEach(this::delete);
        bodies.forEach((kind, named) -> named.forEach((name, body) -> Control.sql(
                        "INSERT INTO bookmark (subscription, kind, name, parameters, body) VALUES (?1, ?2, ?3, ?4, ?5)",
                        flow.plan().subscription().name(),
                        kind.name(),
                        name,
                        json.write(values),
                        json.write(body))
                .executeUpdate()));
    }

    void delete(Bookmark bookmark) {
        Control.sql("DELETE FROM bookmark WHERE id = ?1", bookmark.id()).executeUpdate();
    }

    void deleteAll(String subscription) {
        Control.sql("DELETE FROM bookmark WHERE subscription = ?1", subscription)
                .executeUpdate();
    }

    private static Map<String, String> chosen(Choosers choosers, Kind kind, String name, Map<String, String> values) {
        Map<String, String> chosen = new TreeMap<>(values);
        if (!values.isEmpty()) {
            chosen.keySet()
                    .retainAll(
                            switch (kind) {
                                case CURSOR -> choosers.ofCursor(name);
                                case BASELINE -> choosers.ofBaseline(StepResult.datasetOf(name));
                                case BASIS -> choosers.ofBasis(name);
                                case STREAM -> Set.<String>of();
                            });
        }
        return chosen;
    }
}
