package dev.millrace.config.job;

import static java.util.Objects.requireNonNull;

import dev.millrace.config.Control;
import dev.millrace.model.job.Stage;
import dev.millrace.model.message.Order;
import dev.millrace.model.message.StageEvent;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.service.Bus;
import dev.millrace.service.Topics;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.UUID;

/** Hands waiting stages to workers. A request is sent only where there is room, so none waits behind a busy worker. */
@Singleton
final class Dispatcher {
    /** The SQL for whether a worker counts as being there. */
    static final String ALIVE = "heard_at > now() - interval '3 seconds'";

    private final Jobs jobs;
    private final Transitions transitions;
    private final Bus bus;
    private final JobSettings settings;
    private final Clock clock;

    Dispatcher(Jobs jobs, Transitions transitions, Bus bus, JobSettings settings, Clock clock) {
        this.jobs = jobs;
        this.transitions = transitions;
        this.bus = bus;
        this.settings = settings;
        this.clock = clock;
    }

    /** Gives whether the worker brings more slots than it had. */
    boolean register(StageEvent.Heartbeat heartbeat) {
        return Control.select(
                        Boolean.class,
                        """
                WITH saved AS (
                    INSERT INTO worker (id, stage, slots, stamp, heard_at, interactive_slots) VALUES (?1, ?2, ?3, ?4, now(), ?5)
                    ON CONFLICT (id) DO UPDATE SET slots = excluded.slots, interactive_slots = excluded.interactive_slots,
                      stamp = excluded.stamp, heard_at = excluded.heard_at)
                SELECT NOT EXISTS (SELECT FROM worker WHERE id = ?1 AND slots >= ?3 AND %s)""".formatted(ALIVE),
                        heartbeat.worker(),
                        heartbeat.stage().name(),
                        heartbeat.slots(),
                        heartbeat.stamp(),
                        heartbeat.interactiveSlots())
                .get(0);
    }

    void dispatchWaiting() {
        List<Slots.Claim> claims = Control.select(Slots.Claim.class, """
                SELECT id, stage, purpose <> 'RUN' AS interactive, array_to_string(connections, ' ') AS connections, worker FROM job
                WHERE state = 'RUNNING' AND (not_before IS NULL OR not_before <= ?1) ORDER BY number""", clock.instant());
        if (claims.stream().anyMatch(Slots.Claim::waits)) {
            new Slots(offers(), claims, settings.perConnection())
                    .assign()
                    .forEach((jobId, offer) -> dispatch(jobs.find(jobId).orElseThrow(), offer));
        }
    }

    /** Of the workers that take work, the one heard last first. */
    List<Slots.Offer> offers() {
        return Control.select(
                Slots.Offer.class,
                "SELECT id, stage, stamp, slots, interactive_slots FROM worker WHERE slots > 0 AND %s ORDER BY heard_at DESC"
                        .formatted(ALIVE));
    }

    /** Tells the job's worker, if it has one, to stop. */
    void stop(OpenJob job) {
        Lifecycle.Attempt attempt = job.life.attempt;
        if (attempt != null) {
            send(requireNonNull(job.row.stage), attempt.worker(), new Order.Stop(attempt.executionId()));
        }
    }

    /** Sends an order once the transaction has committed. If it is lost, the lease makes up for it. */
    void send(Stage stage, String worker, Order order) {
        Control.afterCommit(() -> bus.post(Topics.requests(stage), worker, order));
    }

    /** After a silence the worker must be heard before it begins, so that a stage that kills it at once is counted. */
    private void dispatch(OpenJob job, Slots.Offer offer) {
        String worker = offer.worker();
        transitions.applyOrFail(job, (life, now) -> {
            Stage stage = life.current().orElseThrow().name;
            StageRequest request = new StageRequest(
                    UUID.randomUUID().toString(), stage, life.context(), job.plan(), job.bindings(), life.results);
            life.dispatch(request.executionId(), worker, now);
            send(stage, worker, new Order.Run(request, life.current().orElseThrow().wentSilent ? null : offer.stamp()));
        });
    }
}
