package dev.millrace.sql.flow;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Step;
import dev.millrace.model.step.TabularStep;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Where a dataset comes from.
 *
 * @param extracts the extracted datasets that went into it
 * @param maker the last step that changed it; empty for an extract as it was read
 * @param compared whether a {@code changes} step lies on the way
 */
public record Lineage(Set<String> extracts, Optional<Step> maker, boolean compared) {
    /** Of a dataset as it stands after the last step; nothing if the job has no such dataset. */
    public static Optional<Lineage> of(DataFlow flow, String dataset) {
        Map<String, Lineage> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        flow.extracted().forEach(name -> known.put(name, new Lineage(Set.of(name), Optional.empty(), false)));
        for (FlowStep step : flow.steps()) {
            List<Lineage> inputs = step.inputs().stream()
                    .map(known::get)
                    .filter(Objects::nonNull)
                    .toList();
            if (step.output() != null) {
                known.put(step.output(), after(step.step(), inputs));
            }
        }
        return Optional.ofNullable(known.get(dataset));
    }

    /** The key of the step that made the dataset, if that is a {@code changes} step. */
    public List<ColumnRef> changesKey() {
        return maker.map(step -> changesKey(step)).orElse(List.of());
    }

    private static Lineage after(Step step, List<Lineage> inputs) {
        if (inputs.size() == 1
                && step instanceof TabularStep tabular
                && tabular.operation().onlyChecks()) {
            return inputs.get(0);
        }
        return new Lineage(
                inputs.stream().flatMap(input -> input.extracts.stream()).collect(toSet()),
                Optional.of(step),
                !changesKey(step).isEmpty() || inputs.stream().anyMatch(Lineage::compared));
    }

    private static List<ColumnRef> changesKey(Step step) {
        return step instanceof TabularStep tabular ? tabular.operation().changesKey() : List.of();
    }
}
