package dev.millrace.config.preview;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Caller;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.job.Errands;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Inspection;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import jakarta.inject.Singleton;
import java.util.List;

/** Asks extract-service about a connection, so that the answer holds for where jobs run. */
@Singleton
public final class Inspections {
    private final DefinitionStore definitions;
    private final Errands errands;

    Inspections(DefinitionStore definitions, Errands errands) {
        this.definitions = definitions;
        this.errands = errands;
    }

    /** A connection that fails is an answer, not an error. */
    public Inspection test(String connection, Caller caller) {
        return test(definitions.current(), connection, caller);
    }

    /** @param among may hold a connection that is not saved yet */
    public Inspection test(Definitions among, String connection, Caller caller) {
        Plan plan = Plans.inspecting(among, connection, Purpose.TEST_CONNECTION);
        try {
            return requireNonNull(errands.run(plan, caller).inspection());
        } catch (Failure failure) {
            return new Inspection(false, failure.getMessage(), null, List.of());
        }
    }

    public List<Inspection.SourceTable> tables(String connection, Caller caller) {
        Inspection answer = requireNonNull(
                errands.run(Plans.inspecting(definitions.current(), connection, Purpose.LIST_TABLES), caller)
                        .inspection());
        if (!answer.ok()) {
            throw new Failure(CommonError.INVALID_REQUEST, answer.message());
        }
        return answer.tables();
    }
}
