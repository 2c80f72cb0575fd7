package dev.millrace.config.trigger;

import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.DefinitionsChanged;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.job.JobBoard;
import dev.millrace.config.job.JobEnded;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.subscription.Subscription;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** Starts the jobs that {@code onChange} and {@code after} ask for, in the transaction of what caused them. */
@Singleton
final class Reactions {
    private final DefinitionStore store;
    private final JobBoard board;

    Reactions(DefinitionStore store, JobBoard board) {
        this.store = store;
        this.board = board;
    }

    /** A change job that still waits has the older plan, so the new one takes its place. */
    void onChange(@Observes DefinitionsChanged change) {
        Definitions after = change.after();
        List<Subscription> touched = after.all(Subscription.class).stream()
                .filter(subscription ->
                        subscription.enabled() && subscription.triggers().onChange())
                .filter(subscription -> change.changed().contains(Key.of(subscription))
                        || after.queriesOf(subscription).stream().map(Key::of).anyMatch(change.changed()::contains))
                .toList();
        if (!touched.isEmpty()) {
            board.change(() -> {
                for (Subscription subscription : touched) {
                    board.cancelWaitingChange(subscription.name());
                    board.queue(
                            Plans.of(after, subscription).plan(),
                            Mode.DELTA,
                            Trigger.change(change.caller().name()));
                }
                return touched;
            });
        }
    }

    /** A test has delivered nothing, so it starts nothing. */
    void after(@Observes JobEnded ended) {
        Job job = ended.job();
        Definitions definitions = store.current();
        for (Subscription follower : definitions.all(Subscription.class)) {
            boolean follows = follower.triggers().after().stream()
                    .anyMatch(after -> after.subscription().equals(job.subscription())
                            && after.outcome().matches(job.state()));
            if (follows && follower.enabled() && !job.testMode()) {
                board.queue(
                        Plans.of(definitions, follower).following(ended.plan()).plan(),
                        Mode.DELTA,
                        Trigger.after(ended.context()));
            }
        }
    }
}
