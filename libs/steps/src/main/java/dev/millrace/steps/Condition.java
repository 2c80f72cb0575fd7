package dev.millrace.steps;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.json.KeyedVariants;
import java.util.List;

/** What a row either meets or doesn't. {@code not} swaps the two. */
@KeyedVariants
public sealed interface Condition permits Comparison, Condition.Any, Condition.All {
    Boolean not();

    /** The comparisons in it, at any depth. */
    List<Comparison> comparisons();

    record Any(List<Condition> any, Boolean not) implements Condition {
        public Any {
            any = StepFields.nonEmpty(any, "any");
            not = requireNonNullElse(not, false);
        }

        @Override
        public List<Comparison> comparisons() {
            return within(any);
        }
    }

    record All(List<Condition> all, Boolean not) implements Condition {
        public All {
            all = StepFields.nonEmpty(all, "all");
            not = requireNonNullElse(not, false);
        }

        @Override
        public List<Comparison> comparisons() {
            return within(all);
        }
    }

    private static List<Comparison> within(List<Condition> conditions) {
        return conditions.stream().flatMap(each -> each.comparisons().stream()).toList();
    }
}
