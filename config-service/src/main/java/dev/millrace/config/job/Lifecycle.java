package dev.millrace.config.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageState;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.message.StageEvent.Setback;
import dev.millrace.model.stage.Delivered;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Results;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job's state, and how each event changes it. It reads no clock and touches nothing outside. It is saved as JSON,
 * so its fields are a stored format.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class Lifecycle {
    private static final int MAX_LOSSES = 3;
    private static final Duration MAX_BACK_OFF = Duration.ofMinutes(10);

    /** What stays as it was when the job was made. */
    record Origin(JobContext context, Map<String, String> parameters, List<StepReport> steps) {}

    /** The execution that may report on the current stage. */
    record Attempt(String executionId, String worker, Instant sentAt, boolean started) {}

    record RetryPolicy(int attempts, Duration backOff) {}

    final Origin origin;
    JobState state = JobState.QUEUED;
    List<StageRun> stages = Arrays.stream(Stage.values()).map(StageRun::new).toList();
    Results results = Results.NONE;
    long admission;
    int endings;

    @Nullable
    Instant startedAt;

    @Nullable
    Instant finishedAt;

    @Nullable
    Instant notBefore;

    @Nullable
    Attempt attempt;

    @Nullable
    JobError error;

    boolean cancelRequested;

    /** Set when the job is being stopped for its time limit: it then fails with this, and is not cancelled. */
    @Nullable
    JobError overdue;

    /** Set from the first outside effect on: the stage is now finished, not cancelled. */
    boolean committing;

    @JsonCreator
    Lifecycle(@JsonProperty("origin") Origin origin) {
        this.origin = origin;
    }

    /** The stage that runs or waits for a worker. */
    Optional<StageRun> current() {
        return stages.stream()
                .filter(stage -> stage.state == StageState.QUEUED || stage.state == StageState.RUNNING)
                .findFirst();
    }

    boolean isAttempt(String executionId) {
        return attempt != null && attempt.executionId().equals(executionId);
    }

    void admit(List<Stage> withWork, Instant now) {
        state = JobState.RUNNING;
        startedAt = requireNonNullElse(startedAt, now);
        advance(withWork, now);
    }

    void dispatch(String executionId, String worker, Instant now) {
        attempt = new Attempt(executionId, worker, now, false);
        notBefore = null;
    }

    /** Takes in a heartbeat of the current attempt. */
    void hear(@Nullable String progress, boolean wantsToCommit, @Nullable Delivered delivered) {
        start().progress = progress;
        if (delivered != null) {
            results = results.with(delivered);
        }
        committing |= wantsToCommit && !cancelRequested;
    }

    void succeed(Results made, List<Stage> withWork, Instant now) {
        start().end(StageState.SUCCEEDED, now);
        results = made;
        attempt = null;
        committing = false;
        advance(withWork, now);
    }

    void setBack(Setback setback, Results checkpoint, RetryPolicy policy, Instant now) {
        StageRun stage = start();
        results = checkpoint;
        if (setback.equals(Setback.HANDED_BACK)) {
            stage.attempts--;
            requeue(stage, null, now);
        } else if (cancelRequested || (setback.fault() == Fault.OUTSIDE && ++stage.outages < policy.attempts())) {
            Duration wait = policy.backOff().multipliedBy(1L << Math.min(20, Math.max(0, stage.outages - 1)));
            notBefore = now.plus(wait.compareTo(MAX_BACK_OFF) < 0 ? wait : MAX_BACK_OFF);
            requeue(stage, "Waiting to try again after " + setback.code(), now);
        } else {
            fail(setback.code(), setback.message(), now);
        }
    }

    /** The current attempt has gone silent. One that never started costs nothing. */
    void lose(Instant now) {
        StageRun stage = current().orElseThrow();
        stage.wentSilent = true;
        if (requireNonNull(attempt).started() && ++stage.losses >= MAX_LOSSES && !cancelRequested) {
            fail(
                    CommonError.WORKER_LOST.name(),
                    "The %s stage lost its worker %d times; look in %s-service's log for a crash or a lack of memory"
                            .formatted(stage.name.label(), MAX_LOSSES, stage.name.label()),
                    now);
        } else {
            String untaken = "A worker has not taken this stage; if that goes on, look in %s-service's log"
                    .formatted(stage.name.label());
            requeue(stage, requireNonNull(attempt).started() ? null : untaken, now);
        }
    }

    /** Tables that finished queries wrote are still saved, so a failed transform stage may lead to the lookup stage. */
    void fail(String code, String message, Instant now) {
        Optional<StageRun> failed = current();
        failed.ifPresent(stage -> stage.end(StageState.FAILED, now));
        Stage name = failed.map(stage -> stage.name).orElse(null);
        if (error == null) {
            error = new JobError(name, code, message);
        }
        attempt = null;
        notBefore = null;
        committing = false;
        advance(name == Stage.TRANSFORM && !results.tableOutputs().isEmpty() ? List.of(Stage.LOOKUP) : List.of(), now);
    }

    /** A running attempt is waited for, since it may be about to succeed. */
    void cancel(Instant now) {
        if (committing) {
            throw new Failure(
                    CommonError.CONFLICT,
                    "The job has begun to put its files in place, and will finish that; wait for it to end");
        }
        cancelRequested = true;
        if (attempt == null) {
            finish(JobState.CANCELLED, now);
        }
    }

    /**
     * Stops the job as a cancellation would, unless it has begun to commit. If it was told to stop before, its attempt is
     * waited for no longer; that is safe, since a worker can't commit without config-service's answer.
     */
    void timeOut(JobError reason, Instant now) {
        if (committing) {
            return;
        }
        if (cancelRequested) {
            attempt = null;
        } else {
            overdue = reason;
        }
        cancel(now);
    }

    /** Queues the job again, to resume at the first stage that did not succeed. */
    void retry() {
        boolean resumed = false;
        for (StageRun stage : stages) {
            resumed |= stage.state != StageState.SUCCEEDED && stage.state != StageState.SKIPPED;
            if (resumed || stage.state == StageState.SKIPPED) {
                stage.reopen();
            }
        }
        state = JobState.QUEUED;
        finishedAt = null;
        error = null;
        overdue = null;
        cancelRequested = false;
    }

    JobContext context() {
        JobContext made = origin.context();
        return new JobContext(
                made.id(),
                made.mode(),
                made.testMode(),
                made.trigger(),
                made.createdAt(),
                made.time(),
                admission,
                made.fiscalYearStart());
    }

    private StageRun start() {
        StageRun stage = current().orElseThrow();
        Attempt running = requireNonNull(attempt);
        if (!running.started()) {
            attempt = new Attempt(running.executionId(), running.worker(), running.sentAt(), true);
            stage.state = StageState.RUNNING;
            stage.startedAt = requireNonNullElse(stage.startedAt, running.sentAt());
            stage.attempts++;
        }
        return stage;
    }

    private void requeue(StageRun stage, @Nullable String why, Instant now) {
        attempt = null;
        stage.state = StageState.QUEUED;
        stage.progress = why;
        if (cancelRequested) {
            finish(JobState.CANCELLED, now);
        }
    }

    private void advance(List<Stage> withWork, Instant now) {
        for (StageRun stage : stages) {
            if (stage.state == StageState.PENDING
                    && withWork.contains(stage.name)
                    && (error == null || stage.name == Stage.LOOKUP)) {
                stage.state = StageState.QUEUED;
                if (cancelRequested) {
                    finish(JobState.CANCELLED, now);
                }
                return;
            }
            if (stage.state == StageState.PENDING) {
                stage.state = StageState.SKIPPED;
            }
        }
        finish(error == null ? JobState.SUCCEEDED : JobState.FAILED, now);
    }

    private void finish(JobState outcome, Instant now) {
        boolean timedOut = outcome == JobState.CANCELLED && overdue != null;
        current().ifPresent(stage -> stage.end(timedOut ? StageState.FAILED : StageState.CANCELLED, now));
        state = timedOut ? JobState.FAILED : outcome;
        if (timedOut && error == null) {
            error = overdue;
        }
        finishedAt = now;
        notBefore = null;
        endings++;
    }
}
