package dev.millrace.config.stream;

import dev.millrace.config.Control;
import dev.millrace.config.job.JobEnded;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Results;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Where each subscription's next job starts. A bookmark moves in the transaction that marks a job as succeeded. */
@Singleton
public final class Bookmarks {
    private final Json json;

    public record Position(Map<String, Cursor> cursors, Map<String, Dataset> baselines) {
        public static final Position NONE = new Position(Map.of(), Map.of());

        /** What a job did not touch, such as a disabled extract's cursor, stays. */
        public Position after(Results results) {
            Position next = new Position(new TreeMap<>(cursors), new TreeMap<>(baselines));
            results.extracts()
                    .forEach(extract -> Optional.ofNullable(extract.cursor())
                            .ifPresent(cursor -> next.cursors.put(extract.name(), cursor)));
            results.steps().forEach(step -> next.baselines.putAll(step.baselines()));
            return next;
        }

        public List<Dataset> datasets() {
            return Stream.concat(
                            cursors.values().stream().flatMap(cursor -> cursor.datasets().stream()),
                            baselines.values().stream())
                    .toList();
        }
    }

    Bookmarks(Json json) {
        this.json = json;
    }

    public Position of(String subscription) {
        return Control.call(() -> read("SELECT body FROM bookmark WHERE subscription = ?1", subscription)).stream()
                .findFirst()
                .orElse(Position.NONE);
    }

    public List<Dataset> allDatasets() {
        return read("SELECT body FROM bookmark").stream()
                .flatMap(position -> position.datasets().stream())
                .toList();
    }

    void move(@Observes JobEnded ended) {
        Job job = ended.job();
        if (job.state() == JobState.SUCCEEDED
                && !job.testMode()
                && !Position.NONE.after(ended.results()).equals(Position.NONE)) {
            put(job.subscription(), of(job.subscription()).after(ended.results()));
        }
    }

    void put(String subscription, Position position) {
        Control.sql(
                        "INSERT INTO bookmark VALUES (?1, ?2) ON CONFLICT (subscription) DO UPDATE SET body = excluded.body",
                        subscription,
                        json.write(position))
                .executeUpdate();
    }

    private List<Position> read(String sql, Object... values) {
        return Control.select(String.class, sql, values).stream()
                .map(body -> json.read(body, Position.class))
                .toList();
    }
}
