package dev.millrace.sql.flow;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.json.Json;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Results;
import dev.millrace.model.step.TabularStep;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What follows when an extract has no file to read, or a follower no stream: all that is made from it is left out of the
 * job. An empty dataset in its place would wipe the tables and the partner's files that it usually fills.
 */
public final class Skips {
    private final DataFlow flow;
    private final Set<String> missing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Input> missingStreams;

    private Skips(Plan plan, Bindings bindings, List<Extraction> extractions) {
        flow = DataFlow.of(plan);
        extractions.stream().filter(Extraction::skipped).forEach(each -> missing.add(each.name()));
        missingStreams = bindings.skipped();
    }

    /**
     * Also skips the extracts that a skipped step would have used up. Their cursors and files then stay as they are, so
     * their rows wait for a job that can deliver them.
     */
    public static List<Extraction> spread(Plan plan, Bindings bindings, List<Extraction> extractions) {
        if (!isAnyMissing(bindings, extractions)) {
            return extractions;
        }
        Skips skips = new Skips(plan, bindings, extractions);
        String awaited = Stream.concat(
                        skips.missing.stream(), skips.missingStreams.stream().map(Input::as))
                .collect(joining(", "));
        skips.holdBack();
        return extractions.stream()
                .map(each -> each.skipped() || !skips.missing.contains(each.name())
                        ? each
                        : new Extraction(
                                each.name(),
                                Extraction.NO_DATASET,
                                each.changesOnly(),
                                null,
                                List.of(),
                                List.of(Extraction.SKIP_NOTE + "its rows wait for a job that also has " + awaited)))
                .toList();
    }

    /**
     * The plan without the steps, loads and published files that depend on what is skipped. The extract stage gets the
     * whole plan, to see what it must hold back.
     */
    public static Plan narrow(Plan plan, Bindings bindings, Results results) {
        boolean extracted = !results.extracts().isEmpty()
                || plan.subscription().enabledExtracts().isEmpty();
        return extracted && isAnyMissing(bindings, results.extracts())
                ? new Skips(plan, bindings, results.extracts()).narrow(plan)
                : plan;
    }

    private static boolean isAnyMissing(Bindings bindings, List<Extraction> extractions) {
        return !bindings.skipped().isEmpty() || extractions.stream().anyMatch(Extraction::skipped);
    }

    private void holdBack() {
        int known;
        do {
            known = missing.size();
            for (Lineage result : flow.trace().results()) {
                if (isAffected(result)) {
                    result.maker().stream()
                            .flatMap(step -> flow.trace().inputsOf(step).stream())
                            .filter(input -> input.contents().holdsChanges())
                            .forEach(input -> missing.addAll(input.extracts()));
                    flow.sources().stream()
                            .filter(source -> (source.moves() || source.delta())
                                    && result.extracts().contains(source.dataset()))
                            .forEach(source -> missing.add(source.dataset()));
                }
            }
        } while (missing.size() > known);
    }

    private Plan narrow(Plan plan) {
        JsonNode tree = Json.REVEALED.tree(plan);
        ObjectNode subscription = tree.withObjectProperty("subscription");
        boolean skipped = false;
        for (FlowStep step : flow.steps()) {
            boolean checksTable =
                    step.step() instanceof TabularStep && step.inputs().isEmpty();
            skipped = checksTable
                    ? skipped
                    : lacksParameter() || flow.trace().inputsOf(step).stream().anyMatch(this::isAffected);
            if (skipped) {
                disable(subscription.path("steps").path(step.index()));
            }
        }
        if (lacksParameter()) {
            subscription.remove("parameters");
        }
        subscription
                .path("load")
                .valueStream()
                .filter(load -> isMissing(load.path("dataset").asText()))
                .forEach(Skips::disable);
        List<String> published =
                flow.published().stream().filter(dataset -> !isMissing(dataset)).toList();
        if (published.isEmpty()) {
            subscription.remove("publish");
        } else {
            published.forEach(subscription.withObjectProperty("publish").putArray("datasets")::add);
        }
        return Json.REVEALED.bind(tree, Plan.class);
    }

    private boolean isMissing(String dataset) {
        return flow.trace().dataset(dataset).filter(this::isAffected).isPresent();
    }

    private boolean isAffected(Lineage lineage) {
        return lacksParameter()
                || lineage.extracts().stream().anyMatch(missing::contains)
                || lineage.streams().stream().anyMatch(missingStreams::contains);
    }

    /** A parameter may stand anywhere, so without its query's rows nothing is made. */
    private boolean lacksParameter() {
        return flow.parameterQueries().stream()
                .anyMatch(query -> QueryReads.of(query).datasets().stream().anyMatch(missing::contains)
                        || Trace.streamsOf(query).stream().anyMatch(missingStreams::contains));
    }

    private static void disable(JsonNode entry) {
        ((ObjectNode) entry).put("enabled", false);
    }
}
