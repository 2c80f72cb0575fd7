package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.json.Fields;
import dev.millrace.model.publish.Load;
import dev.millrace.model.query.Direction;
import dev.millrace.model.query.Output;
import dev.millrace.model.query.Query;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.TabularStep;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.flow.QueryReads;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** A subscription's steps name queries that fit it, and datasets that exist by their turn. */
@Singleton
final class StepCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof Query query && isStep(query, review)) {
            checkOutput(query, "output", review);
        }
        if (!(saved instanceof Subscription subscription)) {
            return;
        }
        for (int index = 0; index < subscription.steps().size(); index++) {
            if (subscription.steps().get(index) instanceof QueryStep step) {
                String path = "steps[%s].query".formatted(index);
                review.require(Query.class, step.query(), path).ifPresent(query -> {
                    checkDirection(query, subscription, path, review);
                    checkOutput(query, path, review);
                });
            }
        }
        review.flow(subscription).ifPresent(flow -> {
            checkDatasets(flow, review);
            checkParameterQueries(flow, review);
            flow.steps().forEach(step -> checkOwnLoads(step, subscription, review));
        });
    }

    private static boolean isStep(Query query, Review review) {
        return review.definitions().all(Subscription.class).stream()
                .flatMap(subscription -> subscription.steps().stream())
                .anyMatch(
                        step -> step instanceof QueryStep named && named.query().equals(query.name()));
    }

    private static void checkOutput(Query query, String path, Review review) {
        if (query.output().equals(Output.NONE)) {
            review.error(
                    path,
                    "NO_OUTPUT",
                    "Query '%s' is a step, and its rows would go nowhere; give it an output, as in output: {file: result}"
                            .formatted(query.name()));
        }
    }

    private static void checkDirection(Query query, Subscription subscription, String path, Review review) {
        Direction direction = query.direction();
        if (direction != null && direction.fits() != subscription.type()) {
            review.error(
                    path,
                    "WRONG_DIRECTION",
                    "Query '%s' is %s, so it fits only %s subscriptions; change 'type' here, or remove its 'direction'"
                            .formatted(query.name(), Fields.spelling(direction), Fields.spelling(direction.fits())));
        }
    }

    private static void checkDatasets(DataFlow flow, Review review) {
        NavigableSet<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (FlowSource source : flow.sources()) {
            if (!known.add(source.dataset())) {
                review.error(
                        "extract[%s]".formatted(source.index()),
                        "DUPLICATE_NAME",
                        "Two extracts are called '%s'; rename one with 'as'".formatted(source.dataset()));
            }
        }
        Set<String> unread = new HashSet<>();
        for (FlowStep step : flow.steps()) {
            checkInputs(step, known, review);
            step.inputs().forEach(unread::remove);
            String output = step.output();
            if (output != null && !known.add(output) && !output.equals(known.floor(output))) {
                review.error(
                        step.path(),
                        "DUPLICATE_NAME",
                        "'%s' and '%s' differ only in letter case; spell them alike, or rename one"
                                .formatted(output, known.floor(output)));
            } else if (output != null && !unread.add(output)) {
                review.warn(
                        step.path(),
                        "OUTPUT_REPLACED",
                        "%s replaces '%s', an earlier step's output that nothing has read; rename one of them"
                                .formatted(step.label(), output));
            }
        }
    }

    private static void checkInputs(FlowStep step, Set<String> known, Review review) {
        String choice =
                known.isEmpty() ? "there is none yet, so add or enable an extract" : "by then there are only " + known;
        step.unknownInputs()
                .forEach(name -> review.error(
                        step.path(),
                        "UNKNOWN_DATASET",
                        "%s reads the dataset '%s'; %s".formatted(step.label(), name, choice)));
        boolean readsNothing = step.inputs().isEmpty()
                && step.unknownInputs().isEmpty()
                && step.tablesRead().isEmpty();
        if (step.step() instanceof TabularStep && readsNothing) {
            review.error(
                    step.path() + ".from",
                    "MISSING_FIELD",
                    "%s needs 'from' to name its dataset; %s".formatted(step.label(), choice));
        }
    }

    private static void checkParameterQueries(DataFlow flow, Review review) {
        for (Query query : flow.parameterQueries()) {
            QueryReads.of(query).datasets().stream()
                    .filter(name -> flow.extracted().stream().noneMatch(name::equalsIgnoreCase))
                    .forEach(name -> review.error(
                            "parameters",
                            "UNKNOWN_DATASET",
                            "Query '%s' reads the dataset '%s'; a parameter's query runs before the steps, when there are only %s"
                                    .formatted(query.name(), name, flow.extracted())));
        }
    }

    private static void checkOwnLoads(FlowStep step, Subscription subscription, Review review) {
        subscription.enabledLoads().stream()
                .map(Load::table)
                .filter(step.tablesRead()::contains)
                .forEach(table -> review.warn(step.path(), "READS_OWN_LOAD", """
                        %s reads the table '%s' as it was before this job, because loads come last; to read the new rows, \
                        move the query to a subscription with triggers.after""".formatted(step.label(), table)));
    }
}
