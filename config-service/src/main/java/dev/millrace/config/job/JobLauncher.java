package dev.millrace.config.job;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.mapOf;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Caller;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.Mode;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.subscription.Subscription;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts the job that someone asks for, through the API or the console, from the definitions as they are saved now. */
@Singleton
public final class JobLauncher {
    private static final int MAX_KEY_CHARS = 255;

    private final DefinitionStore definitions;
    private final JobBoard board;

    public record Start(Mode mode, Map<String, String> parameters) {
        public Start {
            mode = requireNonNullElse(mode, Mode.DELTA);
            parameters = mapOf(parameters);
        }
    }

    JobLauncher(DefinitionStore definitions, JobBoard board) {
        this.definitions = definitions;
        this.board = board;
    }

    /** With the key of one of the subscription's earlier jobs, it starts none: it gives that job, or refuses other values. */
    public Job start(String name, Start start, Caller caller, @Nullable String idempotencyKey) {
        Definitions saved = definitions.current();
        Subscription subscription = saved.get(Subscription.class, name);
        if (!subscription.enabled()) {
            throw new Failure(
                    CommonError.CONFLICT,
                    "Subscription '%s' is disabled; set 'enabled: true' to run it, or preview it".formatted(name));
        }
        if (idempotencyKey != null && idempotencyKey.length() > MAX_KEY_CHARS) {
            throw invalid(
                    "Idempotency-Key",
                    "INVALID_VALUE",
                    "The key is too long; use at most %d characters".formatted(MAX_KEY_CHARS));
        }
        Plan plan = Plans.of(saved, subscription).given(start.parameters()).plan();
        OpenJob job = board.start(JobBoard.newId(), plan, start.mode(), caller, idempotencyKey);
        if (idempotencyKey != null && !start.equals(requestOf(job))) {
            throw invalid(
                    "Idempotency-Key",
                    "KEY_REUSED",
                    "This key started job %s with another mode or other parameters; send a new key to start another job"
                            .formatted(job.id()));
        }
        return job.view();
    }

    private static Start requestOf(OpenJob job) {
        Plan plan = job.frozenPlan();
        Map<String, String> given = new HashMap<>(plan.overrides());
        plan.secretOverrides().forEach((name, secret) -> given.put(name, secret.reveal()));
        return new Start(job.view().mode(), given);
    }
}
