package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps or removes the rows that meet {@code any} or {@code all} of the conditions. */
public record Filter(
        Action action,
        @Nullable List<Condition> any,
        @Nullable List<Condition> all) implements Operation {
    public enum Action {
        KEEP,
        REMOVE
    }

    public Filter {
        if (action == null) {
            throw invalid(
                    "action",
                    "MISSING_FIELD",
                    "Say what happens to the rows that match: 'action: keep' or 'action: remove'");
        }
        StepFields.exactlyOne("any, all", any, all);
        any = any == null ? null : StepFields.nonEmpty(any, "any");
        all = all == null ? null : StepFields.nonEmpty(all, "all");
    }

    /** What the rows that stay meet. */
    public Condition kept() {
        boolean not = action == Action.REMOVE;
        return any != null ? new Condition.Any(any, not) : new Condition.All(requireNonNull(all), not);
    }
}
