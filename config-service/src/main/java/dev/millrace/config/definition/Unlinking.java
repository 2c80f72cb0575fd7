package dev.millrace.config.definition;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.json.Json;
import dev.millrace.model.publish.Load;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import java.util.stream.Stream;

/** Takes a query out of a subscription. */
final class Unlinking {
    private Unlinking() {}

    /** The result is disabled if it could deliver something that it did not before, such as the query's raw input. */
    static Subscription without(Query query, Subscription subscription, Definitions definitions) {
        ObjectNode tree = (ObjectNode) Json.REVEALED.tree(subscription);
        tree.withArrayProperty("steps")
                .removeIf(step -> step.path("query").asText().equals(query.name()));
        Subscription shorter = Json.REVEALED.bind(tree, Subscription.class);
        Review review = new Review(definitions);
        boolean safe = review.flow(subscription)
                .flatMap(before -> review.flow(shorter).map(after -> deliversNothingNew(query, before, after, shorter)))
                .orElse(false);
        return safe ? shorter : Json.REVEALED.bind(tree.put("enabled", false), Subscription.class);
    }

    private static boolean deliversNothingNew(Query query, DataFlow before, DataFlow after, Subscription shorter) {
        String output = query.output().file();
        boolean outputWasUsed = output != null
                && Stream.of(
                                before.steps().stream().flatMap(step -> step.inputs().stream()),
                                after.datasets().stream(),
                                shorter.enabledLoads().stream().map(Load::dataset))
                        .flatMap(names -> names)
                        .anyMatch(output::equalsIgnoreCase);
        return !outputWasUsed && before.published().containsAll(after.published());
    }
}
