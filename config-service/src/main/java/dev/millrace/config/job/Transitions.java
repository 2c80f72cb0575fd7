package dev.millrace.config.job;

import dev.millrace.config.Control;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobError;
import dev.millrace.model.stage.Purpose;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import org.jboss.logging.Logger;

/** The one way to change a job: it saves the change, and lets all that follows from a job's end happen with it. */
@Singleton
final class Transitions {
    private static final Logger LOG = Logger.getLogger(Transitions.class);

    private final JobLogs logs;
    private final JobWatch watch;
    private final Event<JobEnded> endings;
    private final Clock clock;

    interface Change {
        void apply(Lifecycle life, Instant now);
    }

    Transitions(JobLogs logs, JobWatch watch, Event<JobEnded> endings, Clock clock) {
        this.logs = logs;
        this.watch = watch;
        this.endings = endings;
        this.clock = clock;
    }

    void apply(OpenJob job, Change change) {
        int endedBefore = job.life.endings;
        change.apply(job.life, clock.instant());
        job.save();
        if (job.life.endings > endedBefore) {
            Job view = job.view();
            if (job.row.purpose == Purpose.RUN) {
                JobError error = view.error();
                logs.note(
                        job.id(),
                        error == null
                                ? "Ended: " + view.state()
                                : "Ended: %s, %s: %s".formatted(view.state(), error.code(), error.message()));
                endings.fire(new JobEnded(
                        view,
                        job.life.context(),
                        job.frozenPlan(),
                        job.bindings(),
                        job.results(),
                        job.id() + "-" + job.life.endings));
            }
            Control.afterCommit(() -> watch.ended(job.id()));
        }
    }

    /** For a change that reads the plan or the bindings. What goes wrong there fails this job and holds up no other. */
    void applyOrFail(OpenJob job, Change change) {
        apply(job, (life, now) -> {
            try {
                change.apply(life, now);
            } catch (RuntimeException e) {
                if (Control.isOutage(e)) {
                    throw e;
                }
                Failure failure = Failure.of(e);
                if (failure.code().fault() == Fault.INTERNAL) {
                    LOG.errorf(e, "Job %s can't go on", job.id());
                }
                life.fail(failure.code().name(), failure.getMessage(), now);
            }
        });
    }
}
