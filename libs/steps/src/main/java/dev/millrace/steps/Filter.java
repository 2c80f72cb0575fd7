package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.step.Effect;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps or removes the rows that meet {@code any} or {@code all} of the conditions. */
public record Filter(
        Action action,
        @Nullable List<Condition> any,
        @Nullable List<Condition> all) implements SqlOperation {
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
    private Condition kept() {
        boolean not = action == Action.REMOVE;
        return any != null ? new Condition.Any(any, not) : new Condition.All(requireNonNull(all), not);
    }

    @Override
    public List<String> regexes() {
        return kept().comparisons().stream()
                .flatMap(each -> Stream.ofNullable(each.matches()))
                .toList();
    }

    @Override
    public Effect effect() {
        Effect effect = Effect.NONE;
        for (Comparison comparison : kept().comparisons()) {
            boolean equality = action == Action.KEEP
                    && (any != null ? any : requireNonNull(all)).contains(comparison)
                    && !comparison.not()
                    && comparison.equalTo() != null
                    && Placeholders.PATTERN.matcher(comparison.equalTo()).matches();
            effect = effect.testing(
                    new Effect.Test(Effect.reads(List.of(comparison.column()), comparison.operands()), equality));
        }
        return effect;
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        return workspace.filter(input, sql(kept(), new Comparisons(input, workspace)));
    }

    /** Never null, so that every row is either kept or removed. */
    private static String sql(Condition condition, Comparisons comparisons) {
        String met;
        if (condition instanceof Condition.Any any) {
            met = any.any().stream().map(each -> sql(each, comparisons)).collect(joining(" OR "));
        } else if (condition instanceof Condition.All all) {
            met = all.all().stream().map(each -> sql(each, comparisons)).collect(joining(" AND "));
        } else {
            met = "coalesce(%s, false)".formatted(comparisons.sql((Comparison) condition));
        }
        return (condition.not() ? "(NOT (%s))" : "(%s)").formatted(met);
    }
}
