package dev.millrace.config.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.config.Control;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Durations;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Stops the jobs that have run out of time, and says what they spent it on. */
@Singleton
final class TimeLimits {
    /** How long a stage gets to stop, before its job ends without it. */
    static final Duration GRACE = Duration.ofSeconds(15);

    private static final Duration QUESTION = Duration.ofMinutes(2);
    private static final Duration UPLOAD = Duration.ofMinutes(30);

    private final JobBoard board;
    private final Jobs jobs;
    private final Transitions transitions;
    private final Dispatcher dispatcher;
    private final Clock clock;

    TimeLimits(JobBoard board, Jobs jobs, Transitions transitions, Dispatcher dispatcher, Clock clock) {
        this.board = board;
        this.jobs = jobs;
        this.transitions = transitions;
        this.dispatcher = dispatcher;
        this.clock = clock;
    }

    static Duration of(Plan plan) {
        return switch (plan.purpose()) {
            case RUN -> plan.subscription().timeout();
            case UPLOAD -> UPLOAD;
            case PREVIEW, TEST_CONNECTION, LIST_TABLES -> QUESTION;
        };
    }

    @Scheduled(
            skipExecutionIf = Scheduled.ApplicationNotRunning.class,
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void enforce() {
        try {
            Control.call(() -> Control.select(String.class, "SELECT id FROM job WHERE deadline <= ?1", clock.instant()))
                    .forEach(id -> board.change(() -> stop(id)));
        } catch (RuntimeException e) {
            if (!Control.isOutage(e)) {
                throw e;
            }
        }
    }

    /** Another replica may have got to the job first. */
    private List<OpenJob> stop(String id) {
        List<OpenJob> due = jobs.where("id = ?1 AND deadline <= ?2", id, clock.instant());
        for (OpenJob job : due) {
            job.row.deadline = clock.instant().plus(GRACE);
            transitions.applyOrFail(job, (life, now) -> life.timeOut(reason(job, now), now));
            if (!job.life.committing) {
                dispatcher.stop(job);
            }
        }
        return due;
    }

    private JobError reason(OpenJob job, Instant now) {
        Stage stage = job.row.stage;
        Duration limit = of(job.frozenPlan());
        boolean staffed = stage != null
                && dispatcher.offers().stream().anyMatch(offer -> offer.stage().equals(stage.name()));
        return reason(job.life, job.row.purpose, limit, staffed, now);
    }

    /** @param staffed whether the current stage has any worker */
    static JobError reason(Lifecycle life, Purpose purpose, Duration limit, boolean staffed, Instant now) {
        Optional<StageRun> current = life.current();
        Stage stage = current.map(run -> run.name).orElse(null);
        String time = Durations.format(limit);
        if (purpose == Purpose.RUN) {
            String doing = life.attempt == null ? "waiting" : "running";
            return new JobError(
                    stage,
                    "TIME_LIMIT",
                    "The job reached its time limit of %s while its %s stage was %s; see in its report where the time went, or raise the subscription's 'timeout'"
                            .formatted(time, requireNonNull(stage).label(), doing));
        }
        Duration worked = life.stages.stream().map(run -> run.worked(now)).reduce(Duration.ZERO, Duration::plus);
        Duration queued = Duration.between(life.origin.context().createdAt(), requireNonNullElse(life.startedAt, now));
        Duration half = limit.dividedBy(2);
        String cause;
        if (stage == null || queued.compareTo(half) > 0) {
            cause = "It waited for a job that writes the same table; try again once that has ended";
        } else if (!staffed) {
            cause = "No %s-service is taking work; start one, or look in its log".formatted(stage.label());
        } else if (worked.compareTo(half) < 0) {
            cause =
                    "It waited for room, which other previews, tests, editor queries or uploads had taken; try again, or raise MILLRACE_WORKER_INTERACTIVE_SLOTS";
        } else if (purpose == Purpose.TEST_CONNECTION || purpose == Purpose.LIST_TABLES) {
            cause = "The connection's server did not reply in time; check its address and its load";
        } else {
            cause = "It had got to the %s stage; ask for less, or run it as a subscription".formatted(stage.label());
        }
        return new JobError(
                stage,
                CommonError.UNAVAILABLE.name(),
                "There was no answer within %s, so the work was cancelled. %s".formatted(time, cause));
    }
}
