package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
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
        boolean sortsOutDeletes =
                isSure(kept(), "delete", false) || (isSure(kept(), "insert", false) && isSure(kept(), "update", false));
        Effect effect = Effect.NONE;
        for (Comparison comparison : kept().comparisons()) {
            boolean equality = action == Action.KEEP
                    && (any != null ? any : requireNonNull(all)).contains(comparison)
                    && !comparison.not()
                    && comparison.equalTo() != null
                    && Placeholders.PATTERN.matcher(comparison.equalTo()).matches();
            effect = effect.testing(new Effect.Test(
                    Effect.reads(List.of(comparison.column()), comparison.operands()),
                    equality
                            ? Effect.Test.Kind.EQUALITY
                            : sortsOutDeletes ? Effect.Test.Kind.SORTS_OUT_DELETES : Effect.Test.Kind.OTHER));
        }
        return effect;
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        return workspace.filter(input, sql(kept(), new Comparisons(input, workspace)));
    }

    /** Whether a row with this {@code _change} is sure to meet the condition, or else sure not to. */
    private static boolean isSure(Condition condition, String change, boolean meets) {
        boolean met = meets != condition.not();
        if (condition instanceof Comparison comparison) {
            return Effect.columns(List.of(comparison.column())).contains(Column.CHANGE)
                    && (comparison.equalTo() != null || comparison.oneOf() != null)
                    && comparison.operands().contains(change) == met;
        }
        Stream<Condition> parts =
                (condition instanceof Condition.Any any ? any.any() : ((Condition.All) condition).all()).stream();
        return (condition instanceof Condition.Any) == met
                ? parts.anyMatch(part -> isSure(part, change, met))
                : parts.allMatch(part -> isSure(part, change, met));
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
