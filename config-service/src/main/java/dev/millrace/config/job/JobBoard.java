package dev.millrace.config.job;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Caller;
import dev.millrace.config.Control;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Plan;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts, cancels and retries jobs. Changes to jobs take turns under one lock, across all replicas. */
@Singleton
public final class JobBoard {
    private final Jobs jobs;
    private final Transitions transitions;
    private final Admission admission;
    private final Dispatcher dispatcher;
    private final LaterMasks masks;
    private final JobLogs logs;
    private final JobSettings settings;
    private final Json json;
    private final Clock clock;

    JobBoard(
            Jobs jobs,
            Transitions transitions,
            Admission admission,
            Dispatcher dispatcher,
            LaterMasks masks,
            JobLogs logs,
            JobSettings settings,
            Json json,
            Clock clock) {
        this.jobs = jobs;
        this.transitions = transitions;
        this.admission = admission;
        this.dispatcher = dispatcher;
        this.masks = masks;
        this.logs = logs;
        this.settings = settings;
        this.json = json;
        this.clock = clock;
    }

    /** Runs work under the lock, and then starts whatever can start, all in one transaction. */
    public <T> T change(Supplier<T> work) {
        return change(work, result -> true);
    }

    /** The same for work whose result tells whether it may have freed a lock or a slot. */
    <T> T change(Supplier<T> work, Predicate<T> makesRoom) {
        return Control.call(() -> {
            Control.lock(Control.Lock.JOBS);
            T result = work.get();
            if (makesRoom.test(result)) {
                admission.admitWaiting();
                dispatcher.dispatchWaiting();
            }
            return result;
        });
    }

    /** Starts a job that someone asked for, unless one with the same key exists. A plan that can't run is refused. */
    public OpenJob start(String id, Plan plan, Mode mode, Caller caller, @Nullable String idempotencyKey) {
        return Control.call(() -> jobs.find(change(() -> {
                    OpenJob job = OpenJob.of(context(id, plan, mode, Trigger.manual(caller.name())), plan, json);
                    job.row.idempotencyKey = idempotencyKey;
                    List<OpenJob> earlier = idempotencyKey == null
                            ? List.of()
                            : jobs.where(
                                    "subscription = ?1 AND idempotencyKey = ?2", job.row.subscription, idempotencyKey);
                    if (earlier.isEmpty()) {
                        job.row.persist();
                        return id;
                    }
                    return earlier.get(0).id();
                }))
                .orElseThrow());
    }

    /** Queues a job for a trigger, under the lock. A plan that can't run leaves a failed job, since nobody is there to tell. */
    public void queue(Plan plan, Mode mode, Trigger trigger) {
        JobContext context = context(newId(), plan, mode, trigger);
        try {
            OpenJob.of(context, plan, json).row.persist();
        } catch (Failure failure) {
            OpenJob job = OpenJob.stillborn(context, plan, json);
            job.row.persist();
            transitions.apply(job, (life, now) -> life.fail(failure.code().name(), failure.getMessage(), now));
        }
    }

    /** Cancels the job that an earlier change queued, if it still waits. Call it under the lock. */
    public void cancelWaitingChange(String subscription) {
        jobs
                .where(
                        "subscription = ?1 AND state = ?2 AND triggerType = ?3",
                        subscription,
                        JobState.QUEUED,
                        Trigger.Type.CHANGE)
                .stream()
                .filter(job -> job.life.endings == 0)
                .forEach(job -> transitions.apply(job, (life, now) -> {
                    logs.note(job.id(), "A newer change has replaced this job");
                    life.cancel(now);
                }));
    }

    public Job cancel(String id, Caller caller) {
        return change(() -> {
            OpenJob job = jobs.find(id).orElseThrow();
            if (job.life.state.ended()) {
                throw new Failure(
                        CommonError.CONFLICT,
                        "The job has ended as %s, so there is nothing to cancel".formatted(job.life.state));
            }
            logs.note(id, "Cancelled by " + caller.name());
            transitions.apply(job, Lifecycle::cancel);
            dispatcher.stop(job);
            return job.view();
        });
    }

    public Job retry(String id, Caller caller) {
        return change(() -> {
            OpenJob job = jobs.get(id);
            if (job.life.state != JobState.FAILED && job.life.state != JobState.CANCELLED) {
                throw new Failure(
                        CommonError.CONFLICT,
                        "The job is %s; only a failed or cancelled job can be retried".formatted(job.life.state));
            }
            if (job.row.superseded) {
                throw new Failure(
                        CommonError.CONFLICT, "A later job or change has superseded this job; start a new one");
            }
            if (job.row.data.isExpired()
                    || requireNonNull(job.life.finishedAt)
                            .plus(settings.keepFailed())
                            .isBefore(clock.instant())) {
                throw new Failure(CommonError.EXPIRED, "The job's data has expired; start a new job");
            }
            if (masks.missedBy(job)) {
                throw new Failure(
                        CommonError.CONFLICT,
                        "A mask or 'pseudonymize' has been turned on since this job was made, and it would deliver clear values; start a new one");
            }
            logs.note(id, "Retried by " + caller.name());
            transitions.apply(job, (life, now) -> life.retry());
            return job.view();
        });
    }

    /** Changes what a subscription's jobs rely on. It is refused while one runs, and its earlier ones can't be retried. */
    public void betweenJobs(String subscription, String action, Runnable work) {
        Control.run(() -> {
            Control.lock(Control.Lock.JOBS);
            if (jobs.has(subscription, JobState.RUNNING, null) || jobs.has(subscription, JobState.QUEUED, null)) {
                throw new Failure(
                        CommonError.CONFLICT,
                        "%s must wait while '%s' has an unfinished job; let it end, or cancel it"
                                .formatted(action, subscription));
            }
            Admission.supersede(OpenJob.subscriptionLock(subscription));
            work.run();
        });
    }

    public static String newId() {
        return UUID.randomUUID().toString();
    }

    /** Each job of a subscription gets a later second than the one before, so that files named by it never replace each other. */
    private JobContext context(String id, Plan plan, Mode mode, Trigger trigger) {
        Instant now = clock.instant();
        Instant time = jobs.newest(plan.subscription().name())
                .map(last -> last.life.context().time().plusSeconds(1))
                .filter(now::isBefore)
                .orElse(now);
        return new JobContext(
                id, mode, plan.subscription().testMode(), trigger, now, time, 0, settings.fiscalYearStart());
    }
}
