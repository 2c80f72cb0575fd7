package dev.millrace.config.preview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.model.json.Json;
import dev.millrace.model.step.Step;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import java.util.List;
import java.util.function.Predicate;

/** The part of a subscription that must run before some of its datasets and tables can be read. */
record Prelude(ObjectNode tree) {
    /** @param steps those of the subscription that may run */
    static Prelude reading(List<TableReference> tables, Subscription saved, List<Step> steps, Definitions definitions) {
        ObjectNode tree = ((ObjectNode) Json.REVEALED.tree(saved)).retain("name", "parameters", "extract");
        tree.set("steps", Json.REVEALED.tree(steps));
        keepWhatIsRead(tree, tables, DataFlow.of(Plans.of(definitions, saved).plan()));
        return new Prelude(tree);
    }

    Subscription subscription() {
        return Json.REVEALED.bind(tree, Subscription.class);
    }

    /** Leaves out the steps, and then the other extracts, if nothing is read that a step writes. */
    private static void keepWhatIsRead(ObjectNode subscription, List<TableReference> tables, DataFlow flow) {
        Predicate<String> read = dataset -> tables.stream().anyMatch(table -> table.isDataset(dataset));
        if (flow.steps().stream()
                .noneMatch(step -> (step.output() != null && read.test(step.output()))
                        || step.tablesWritten().stream()
                                .map(TableReference::new)
                                .anyMatch(tables::contains))) {
            subscription.remove("steps");
            JsonNode all = subscription.get("extract");
            List<JsonNode> wanted = flow.sources().stream()
                    .filter(source -> read.test(source.dataset())
                            || !flow.parameterQueries().isEmpty())
                    .map(FlowSource::index)
                    .distinct()
                    .map(all::get)
                    .toList();
            subscription.putArray("extract").addAll(wanted);
        }
    }
}
