package dev.millrace.config.stream;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.millrace.api.Caller;
import dev.millrace.api.Page;
import dev.millrace.config.Control;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.job.JobEnded;
import dev.millrace.config.job.LaterMasks;
import dev.millrace.config.job.OpenJob;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.json.Json;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Bindings.StoredStream;
import dev.millrace.model.stage.Extent;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Results;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.Lineage;
import dev.millrace.sql.flow.Skips;
import dev.millrace.sql.state.Extents;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The datasets that successful jobs have left for reading. */
@Singleton
public final class Streams {
    private static final String SELECT =
            "SELECT id, job_id, dataset, created_at, body, unmasked, extent, key FROM stream WHERE ";

    private final LaterMasks masks;
    private final Json json;

    record Row(
            Long id,
            String jobId,
            String dataset,
            Instant createdAt,
            String body,
            Boolean unmasked,
            @Nullable String extent,
            String key) {}

    public record Listed(
            @JsonIgnore long id,
            String jobId,
            String dataset,
            Instant createdAt,
            long rows,
            long bytes,
            List<Column> columns) {}

    Streams(LaterMasks masks, Json json) {
        this.masks = masks;
        this.json = json;
    }

    /** Newest first. */
    public Page<Listed> list(String subscription, @Nullable Long after, int size) {
        List<Listed> listed = select(
                        "subscription = ?1 AND id < ?2 ORDER BY id DESC LIMIT ?3",
                        subscription,
                        requireNonNullElse(after, Long.MAX_VALUE),
                        size + 1)
                .stream()
                .map(row -> {
                    Dataset dataset = dataset(row);
                    return new Listed(
                            row.id(),
                            row.jobId(),
                            row.dataset(),
                            row.createdAt(),
                            dataset.rows(),
                            dataset.bytes(),
                            dataset.columns());
                })
                .toList();
        return Page.of(listed, size, stream -> Long.toString(stream.id()));
    }

    /** Says why, if the job has no such stream. */
    public Dataset get(OpenJob job, String name, Caller caller) {
        masks.requireReadable(job, List.of(name), caller);
        List<Row> rows = select("job_id = ?1", job.id());
        return rows.stream()
                .filter(row -> row.dataset().equalsIgnoreCase(name))
                .findFirst()
                .map(this::dataset)
                .orElseThrow(() -> {
                    Job view = job.view();
                    if (view.state() != JobState.SUCCEEDED || view.testMode()) {
                        return new Failure(
                                CommonError.NOT_FOUND,
                                "Only a job that succeeded outside test mode leaves streams; use a preview to see rows");
                    }
                    return rows.isEmpty()
                                    && streamsOf(job.frozenPlan(), job.results()).keySet().stream()
                                            .anyMatch(name::equalsIgnoreCase)
                            ? new Failure(
                                    CommonError.EXPIRED,
                                    "The job's streams have expired; raise 'keepStreams' to keep them longer")
                            : new Failure(
                                    CommonError.NOT_FOUND,
                                    "The job left no stream '%s', only %s; an extract that only steps read needs 'keep: true'"
                                            .formatted(
                                                    name,
                                                    rows.stream()
                                                            .map(Row::dataset)
                                                            .toList()));
                });
    }

    /**
     * @param startedBy the job of the input's subscription that led to the reader; only its stream counts as the latest
     * @param readerUnmasks if not, a stream that may show opted-out records in clear is refused
     */
    public Bindings.BoundInput bind(Input input, @Nullable String startedBy, boolean readerUnmasks) {
        List<Row> rows = chosen(input, startedBy);
        for (Row row : rows) {
            if (row.unmasked() && !readerUnmasks) {
                throw new Failure(
                        CommonError.FORBIDDEN,
                        "Job %s of '%s' left its stream '%s' with opted-out records in clear; read a later stream, or have an admin set 'unmasked: true' on the query"
                                .formatted(row.jobId(), input.subscription(), row.dataset()));
            }
        }
        return new Bindings.BoundInput(
                input,
                stored(rows),
                rows.isEmpty() && startedBy != null && input.streams().equals(Input.LATEST));
    }

    /** Whether a stream of the input's dataset was left between these moments. */
    public boolean hasAnyBetween(Input input, Instant after, Instant before) {
        return !select(
                        "subscription = ?1 AND lower(dataset) = lower(?2) AND created_at > ?3 AND created_at < ?4 LIMIT 1",
                        input.subscription(),
                        input.dataset(),
                        after,
                        before)
                .isEmpty();
    }

    /** The streams that an input stands for, oldest first, for a look at their jobs and columns. */
    public List<StoredStream> behind(Input input) {
        return stored(chosen(input, null));
    }

    private List<Row> chosen(Input input, @Nullable String startedBy) {
        String choice = "subscription = ?1 AND lower(dataset) = lower(?2) ";
        return switch (input.streams()) {
            case Input.ALL -> select(choice + "ORDER BY id", input.subscription(), input.dataset());
            case Input.LATEST ->
                startedBy == null
                        ? select(choice + "ORDER BY id DESC LIMIT 1", input.subscription(), input.dataset())
                        : select(choice + "AND job_id = ?3", input.subscription(), input.dataset(), startedBy);
            default -> select(choice + "AND job_id = ?3", input.subscription(), input.dataset(), input.streams());
        };
    }

    private List<StoredStream> stored(List<Row> rows) {
        return rows.stream()
                .map(row -> new StoredStream(
                        row.jobId(),
                        row.createdAt(),
                        dataset(row),
                        row.extent() == null ? null : Extent.valueOf(row.extent()),
                        List.of(json.read(row.key(), String[].class))))
                .toList();
    }

    /**
     * The jobs whose streams stay however old: the newest of each dataset, and those that a query names. A query that
     * reads all streams would silently lose the older ones, so they stay too unless their subscription sets a limit.
     */
    public Set<String> pinnedJobs(Definitions definitions) {
        Set<String> pinned = new HashSet<>(
                Control.select(
                        String.class,
                        "SELECT job_id FROM stream WHERE id IN (SELECT max(id) FROM stream GROUP BY subscription, lower(dataset))"));
        definitions.all(Query.class).stream()
                .flatMap(query -> query.inputs().stream())
                .distinct()
                .forEach(input -> {
                    input.jobId().ifPresent(pinned::add);
                    if (input.streams().equals(Input.ALL)
                            && definitions
                                    .find(Subscription.class, input.subscription())
                                    .filter(Subscription::keepsStreamsByDefault)
                                    .isPresent()) {
                        pinned.addAll(Control.select(
                                String.class,
                                "SELECT job_id FROM stream WHERE subscription = ?1 AND lower(dataset) = lower(?2)",
                                input.subscription(),
                                input.dataset()));
                    }
                });
        return pinned;
    }

    public void expire(String jobId) {
        Control.sql("DELETE FROM stream WHERE job_id = ?1", jobId).executeUpdate();
    }

    void deleteAll(String subscription) {
        Control.sql("DELETE FROM stream WHERE subscription = ?1", subscription).executeUpdate();
    }

    void add(@Observes JobEnded ended) {
        Job job = ended.job();
        if (job.state() == JobState.SUCCEEDED && !job.testMode()) {
            DataFlow ran = DataFlow.of(Skips.narrow(ended.plan(), ended.bindings(), ended.results()));
            Extents extents = Extents.of(ran, ended.context(), ended.bindings(), ended.results());
            streamsOf(ended.plan(), ended.results())
                    .forEach((name, dataset) -> Control.sql(
                                    "INSERT INTO stream (job_id, subscription, dataset, created_at, body, unmasked, extent, key) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
                                    job.id(),
                                    job.subscription(),
                                    name,
                                    requireNonNull(job.finishedAt()),
                                    json.write(dataset),
                                    ended.plan().unmasks(),
                                    extents.of(Lineage.of(ran, name).orElseThrow())
                                            .name(),
                                    json.write(
                                            extents.keyOf(Lineage.of(ran, name).orElseThrow(), dataset)
                                                    .values()))
                            .executeUpdate());
        }
    }

    /** The streams that a job leaves. A dataset with no columns stands for files that were not there. */
    public static Map<String, Dataset> streamsOf(Plan plan, Results results) {
        DataFlow flow = DataFlow.of(plan);
        Map<String, Dataset> datasets = results.datasets();
        datasets.entrySet()
                .removeIf(entry -> flow.isIntermediate(entry.getKey())
                        || entry.getValue().columns().isEmpty());
        return datasets;
    }

    private List<Row> select(String condition, Object... values) {
        return Control.call(() -> Control.select(Row.class, SELECT + condition, values));
    }

    private Dataset dataset(Row row) {
        return json.read(row.body(), Dataset.class);
    }
}
