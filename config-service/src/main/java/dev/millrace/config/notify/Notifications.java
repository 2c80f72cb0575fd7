package dev.millrace.config.notify;

import dev.millrace.config.Control;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.NotificationReport;
import dev.millrace.model.json.Json;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The outbox of emails and webhook calls. Replicas share it: whoever claims a row has a while to send it. */
@Singleton
public final class Notifications {
    private static final Duration CLAIM = Duration.ofMinutes(2);

    private final Json sealed;

    record Claimed(Long id, String jobId, Integer attempts, String notice) {}

    record Row(
            String jobId,
            String recipient,
            String state,
            Integer attempts,
            @Nullable String error) {}

    Notifications(Json sealed) {
        this.sealed = sealed;
    }

    /** Gives each job the state of its notifications. */
    public List<Job> addedTo(List<Job> jobs) {
        List<String> ended =
                jobs.stream().filter(job -> job.state().ended()).map(Job::id).toList();
        if (ended.isEmpty()) {
            return jobs;
        }
        Map<String, List<NotificationReport>> byJob = Control.call(() -> Control.select(
                        Row.class,
                        "SELECT job_id, recipient, state, attempts, error FROM notification WHERE job_id IN (?1) ORDER BY id",
                        ended))
                .stream()
                .collect(Collectors.groupingBy(
                        Row::jobId,
                        Collectors.mapping(
                                row -> new NotificationReport(
                                        row.recipient(),
                                        NotificationReport.State.valueOf(row.state()),
                                        row.attempts(),
                                        row.error()),
                                Collectors.toList())));
        return jobs.stream()
                .map(job -> job.withNotifications(byJob.getOrDefault(job.id(), List.of())))
                .toList();
    }

    /** In the transaction that ends the job. */
    void add(String jobId, Notice notice) {
        Control.sql(
                        "INSERT INTO notification (job_id, recipient, notice, state, due_at) VALUES (?1, ?2, ?3, 'PENDING', now())",
                        jobId,
                        notice.to(),
                        sealed.write(notice))
                .executeUpdate();
    }

    void addFailed(String jobId, String recipient, String error) {
        Control.sql(
                        "INSERT INTO notification (job_id, recipient, state, error) VALUES (?1, ?2, 'FAILED', ?3)",
                        jobId,
                        recipient,
                        error)
                .executeUpdate();
    }

    Optional<Claimed> claim() {
        return Control.call(() -> Control.select(Claimed.class, """
                        UPDATE notification SET attempts = attempts + 1, due_at = now() + ?1 * interval '1 second'
                        WHERE id = (SELECT id FROM notification WHERE due_at <= now() ORDER BY attempts, due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
                        RETURNING id, job_id, attempts, notice""", CLAIM.toSeconds())).stream()
                .findFirst();
    }

    Notice read(Claimed claimed) {
        return sealed.read(claimed.notice(), Notice.class);
    }

    void sent(Claimed claimed) {
        update("state = 'SENT', notice = NULL, due_at = NULL, error = NULL WHERE id = ?1", claimed.id());
    }

    void failed(Claimed claimed, String error) {
        update("state = 'FAILED', notice = NULL, due_at = NULL, error = ?2 WHERE id = ?1", claimed.id(), error);
    }

    void postpone(Claimed claimed, String error, Duration wait) {
        update(
                "due_at = now() + ?3 * interval '1 second', error = ?2 WHERE id = ?1",
                claimed.id(),
                error,
                wait.toSeconds());
    }

    private static void update(String change, Object... values) {
        Control.run(() -> Control.sql("UPDATE notification SET " + change + " AND state = 'PENDING'", values)
                .executeUpdate());
    }
}
