package dev.millrace.sql.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Results;
import dev.millrace.model.step.TabularStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What follows when an extract has no file to read: all that is made from it is left out of the job. An empty dataset
 * in its place would wipe the tables and the partner's files that it usually fills.
 */
public final class Skips {
    private final DataFlow flow;
    private final Set<String> missing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** By dataset after the last step, the extracts that it is made from. */
    private final Map<String, Set<String>> origins = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final List<Use> uses = new ArrayList<>();

    /** The extracts behind a step's inputs, and those behind its inputs that hold only changes. */
    private record Use(int step, Set<String> extracts, Set<String> deltas) {}

    private Skips(Plan plan, List<Extraction> extractions) {
        flow = DataFlow.of(plan);
        extractions.stream().filter(Extraction::skipped).forEach(each -> missing.add(each.name()));
        flow.extracted().forEach(name -> origins.put(name, Set.of(name)));
        Set<String> behindTables = Set.of();
        for (FlowStep step : flow.steps()) {
            boolean checksTable =
                    step.step() instanceof TabularStep && step.inputs().isEmpty();
            Set<String> extracts = checksTable ? behindTables : originsOf(step.inputs());
            uses.add(new Use(step.index(), extracts, originsOf(step.deltaInputs())));
            behindTables = extracts;
            if (step.output() != null) {
                origins.put(step.output(), extracts);
            }
        }
    }

    /**
     * Also skips the extracts that a skipped step would have used up. Their cursors and files then stay as they are, so
     * their rows wait for a job that can deliver them.
     */
    public static List<Extraction> spread(Plan plan, List<Extraction> extractions) {
        if (extractions.stream().noneMatch(Extraction::skipped)) {
            return extractions;
        }
        Skips skips = new Skips(plan, extractions);
        String awaited = String.join(", ", skips.missing);
        skips.holdBack(extractions.stream()
                .filter(each -> !each.moves().isEmpty())
                .map(Extraction::name)
                .toList());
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

    /** The plan without the steps, loads and published files that depend on a skipped extract. */
    public static Plan narrow(Plan plan, Results results) {
        return results.extracts().stream().noneMatch(Extraction::skipped)
                ? plan
                : new Skips(plan, results.extracts()).narrow(plan);
    }

    private void holdBack(List<String> moved) {
        int known;
        do {
            known = missing.size();
            for (Use use : uses) {
                if (isAffected(use.extracts())) {
                    missing.addAll(use.deltas());
                    moved.stream().filter(use.extracts()::contains).forEach(missing::add);
                }
            }
        } while (missing.size() > known);
    }

    private Plan narrow(Plan plan) {
        JsonNode tree = Json.REVEALED.tree(plan);
        ObjectNode subscription = tree.withObjectProperty("subscription");
        uses.stream()
                .filter(use -> isAffected(use.extracts()))
                .forEach(use -> disable(subscription.path("steps").path(use.step())));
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

    private Set<String> originsOf(List<String> datasets) {
        return datasets.stream()
                .flatMap(dataset -> origins.getOrDefault(dataset, Set.of()).stream())
                .collect(Collectors.toSet());
    }

    private boolean isMissing(String dataset) {
        return isAffected(originsOf(List.of(dataset)));
    }

    private boolean isAffected(Set<String> extracts) {
        return extracts.stream().anyMatch(missing::contains);
    }

    private static void disable(JsonNode entry) {
        ((ObjectNode) entry).put("enabled", false);
    }
}
