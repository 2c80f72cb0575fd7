package dev.millrace.config.job;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Page;
import dev.millrace.config.Control;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Purpose;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads jobs. */
@Singleton
public final class Jobs {
    private final Json json;

    /** A null, or an empty list, matches every job. */
    public record Filter(
            List<String> subscriptions,
            @Nullable String query,
            @Nullable JobState state) {}

    Jobs(Json json) {
        this.json = json;
    }

    public Optional<OpenJob> find(String id) {
        return Control.call(() -> JobRow.<JobRow>findByIdOptional(id).map(this::open));
    }

    /** A subscription's job. Previews and other errands can't be reached by their id. */
    public OpenJob get(String id) {
        return find(id).filter(job -> job.row.purpose == Purpose.RUN || job.row.purpose == Purpose.UPLOAD)
                .orElseThrow(() -> new Failure(
                        CommonError.NOT_FOUND,
                        "There is no job '%s'; check the id against the list of jobs".formatted(id)));
    }

    /** Newest first. */
    public Page<Job> list(Filter filter, @Nullable Long after, int size) {
        Map<String, Object> conditions = new LinkedHashMap<>();
        conditions.put("number < ?%d", requireNonNullElse(after, Long.MAX_VALUE));
        List<String> names = filter.subscriptions();
        if (names.size() == 1) {
            // Only this form reads the index in the order of the page.
            conditions.put("subscription = ?%d", names.get(0));
        } else if (!names.isEmpty()) {
            conditions.put("subscription = ANY(CAST(?%d AS text[]))", names.toArray(String[]::new));
        }
        Optional.ofNullable(filter.query())
                .ifPresent(name -> conditions.put("queries @> ARRAY[CAST(?%d AS varchar)]", name));
        Optional.ofNullable(filter.state()).ifPresent(state -> conditions.put("state = ?%d", state.name()));
        StringJoiner where = new StringJoiner(" AND ");
        int position = 0;
        for (String condition : conditions.keySet()) {
            where.add(condition.replace("%d", Integer.toString(++position)));
        }
        String sql =
                "SELECT * FROM job WHERE purpose = 'RUN' AND " + where + " ORDER BY number DESC LIMIT " + (size + 1);
        return Control.call(() -> Page.of(
                        Control.select(JobRow.class, sql, conditions.values().toArray()),
                        size,
                        row -> Long.toString(row.number))
                .map(row -> open(row).view()));
    }

    /** Whether the subscription has a job in that state; with a trigger type, one that it started. */
    public boolean has(String subscription, JobState state, Trigger.@Nullable Type trigger) {
        return JobRow.<JobRow>stream(
                        "subscription = ?1 AND state = ?2 AND purpose = ?3", subscription, state, Purpose.RUN)
                .anyMatch(row -> trigger == null || row.triggerType == trigger);
    }

    /** The subscription's newest job. Call it under the lock. */
    Optional<OpenJob> newest(String subscription) {
        return JobRow.<JobRow>find("subscription = ?1 AND purpose = ?2 ORDER BY number DESC", subscription, Purpose.RUN)
                .firstResultOptional()
                .map(this::open);
    }

    /** The subscription's last job that had succeeded by then. */
    Optional<OpenJob> lastSucceeded(String subscription, Instant by) {
        return Control.call(() -> JobRow.<JobRow>find(
                        "subscription = ?1 AND purpose = ?2 AND state = ?3 AND finishedAt <= ?4 ORDER BY number DESC",
                        subscription,
                        Purpose.RUN,
                        JobState.SUCCEEDED,
                        by)
                .firstResultOptional()
                .map(this::open));
    }

    List<OpenJob> where(String condition, Object... values) {
        return Control.call(() ->
                JobRow.<JobRow>list(condition, values).stream().map(this::open).toList());
    }

    private OpenJob open(JobRow row) {
        return row.opened == null ? new OpenJob(row, json) : row.opened;
    }
}
