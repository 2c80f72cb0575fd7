package dev.millrace.config.job;

import dev.millrace.config.Control;
import dev.millrace.model.job.JobState;
import dev.millrace.reporting.Reporting;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lets queued jobs start, oldest first, when they can take all their locks. */
@Singleton
final class Admission {
    private final Jobs jobs;
    private final Transitions transitions;
    private final Binder binder;
    private final Reporting reporting;
    private final JobSettings settings;

    /** The names are separated by spaces. */
    record Claim(String id, String state, String lockNames, String connectionNames) {
        List<String> locks() {
            return names(lockNames);
        }

        List<String> connections() {
            return names(connectionNames);
        }

        static List<String> names(String joined) {
            return joined.isEmpty() ? List.of() : List.of(joined.split(" "));
        }
    }

    Admission(Jobs jobs, Transitions transitions, Binder binder, Reporting reporting, JobSettings settings) {
        this.jobs = jobs;
        this.transitions = transitions;
        this.binder = binder;
        this.reporting = reporting;
        this.settings = settings;
    }

    /** A control database from an older backup would repeat numbers, and the tables' fences would refuse or skip those writes. */
    void catchUpWithFences(@Observes @Priority(3) StartupEvent afterTheMigrations) {
        long fence = reporting.catalog().lastAdmission();
        Control.run(() -> {
            Control.lock(Control.Lock.JOBS);
            Control.select(Long.class, "SELECT setval('admission', ?1) FROM admission WHERE last_value <= ?1", fence);
        });
    }

    void admitWaiting() {
        List<Claim> claims = Control.select(Claim.class, """
                SELECT id, state, array_to_string(locks, ' ') AS locks,
                  CASE WHEN purpose = 'RUN' THEN array_to_string(connections, ' ') ELSE '' END AS connections
                FROM job
                WHERE state IN ('RUNNING', 'QUEUED') ORDER BY state DESC, number""");
        for (String id : admissible(claims, settings.perConnection())) {
            admit(jobs.find(id).orElseThrow());
        }
    }

    /** From the running jobs' claims and then the queued ones'. A job that waits keeps younger ones from its locks. */
    static List<String> admissible(List<Claim> claims, int perConnection) {
        Set<String> taken = new HashSet<>();
        Map<String, Integer> users = new HashMap<>();
        List<String> admitted = new ArrayList<>();
        for (Claim claim : claims) {
            boolean running = claim.state().equals(JobState.RUNNING.name());
            boolean free = claim.locks().stream().noneMatch(taken::contains)
                    && claim.connections().stream()
                            .allMatch(connection -> users.getOrDefault(connection, 0) < perConnection);
            if (free && !running) {
                admitted.add(claim.id());
            }
            if (free || running) {
                claim.connections().forEach(connection -> users.merge(connection, 1, Integer::sum));
            }
            taken.addAll(claim.locks());
        }
        return admitted;
    }

    /** Earlier jobs that share one of these locks can no longer be retried. */
    static void supersede(String... locks) {
        if (locks.length > 0) {
            Control.sql(
                            "UPDATE job SET superseded = true WHERE state IN ('FAILED', 'CANCELLED') AND NOT superseded AND locks && CAST(?1 AS varchar[])",
                            (Object) locks)
                    .executeUpdate();
        }
    }

    /**
     * A retried job keeps what it was bound to, since the steps that it has finished relied on that. It only gains the
     * tables and streams that were missing, which may be why it failed.
     */
    private void admit(OpenJob job) {
        supersede(job.row.locks);
        transitions.applyOrFail(job, (life, now) -> {
            if (job.row.bindings == null) {
                job.bind(
                        Control.select(Long.class, "SELECT nextval('admission')")
                                .get(0),
                        binder.bind(job));
            } else {
                job.bind(life.admission, job.bindings().completedBy(binder.bind(job)));
            }
            if (job.row.deadline == null) {
                job.row.deadline = now.plus(TimeLimits.of(job.frozenPlan()));
            }
            life.admit(job.stagesWithWork(), now);
        });
    }
}
