package dev.millrace.config.flow;

import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.model.job.Stage;
import dev.millrace.model.query.Engine;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.subscription.Notify;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.model.subscription.Triggers;
import dev.millrace.sql.flow.DataFlow;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A subscription from its triggers to those who hear of its end. Inputs and outputs are named as SQL names them, so
 * that a part's input is an earlier part's output.
 *
 * @param stages those with work to do, in order
 * @param followers the subscriptions that start after this one
 */
public record FlowView(
        String subscription,
        boolean enabled,
        boolean testMode,
        Triggers triggers,
        List<StageView> stages,
        List<Notify> notifications,
        List<Triggers.After> followers) {
    public record StageView(Stage name, List<String> inputs, List<String> outputs, List<PartView> parts) {
        /** A stage's inputs are those that none of its earlier parts made. */
        static StageView of(Stage name, List<PartView> parts) {
            Set<String> inputs = new LinkedHashSet<>();
            Set<String> outputs = new LinkedHashSet<>();
            for (PartView part : parts) {
                part.inputs().stream().filter(input -> !outputs.contains(input)).forEach(inputs::add);
                outputs.addAll(part.outputs());
            }
            return new StageView(name, List.copyOf(inputs), List.copyOf(outputs), parts);
        }
    }

    /** An extract, a step, a table's refresh, a destination or a load; {@code engine} and {@code sql} are a query's. */
    public record PartView(
            String type,
            String name,
            List<String> inputs,
            List<String> outputs,
            @Nullable Engine engine,
            @Nullable String sql) {
        PartView(String type, String name, List<String> inputs, List<String> outputs) {
            this(type, name, inputs, outputs, null, null);
        }
    }

    static FlowView of(Subscription subscription, Definitions definitions) {
        return of(Plans.of(definitions, subscription).plan(), definitions);
    }

    public static FlowView of(Plan plan, Definitions definitions) {
        Subscription subscription = plan.subscription();
        DataFlow flow = DataFlow.of(plan);
        FlowParts parts = new FlowParts(plan, flow);
        List<Triggers.After> followers = definitions.all(Subscription.class).stream()
                .filter(Subscription::enabled)
                .flatMap(other -> other.triggers().after().stream()
                        .filter(after -> after.subscription().equals(subscription.name()))
                        .map(after -> new Triggers.After(other.name(), after.outcome())))
                .toList();
        return new FlowView(
                subscription.name(),
                subscription.enabled(),
                subscription.testMode(),
                subscription.triggers(),
                flow.stages().stream()
                        .map(stage -> StageView.of(stage, parts.of(stage)))
                        .toList(),
                subscription.notifications(),
                followers);
    }
}
