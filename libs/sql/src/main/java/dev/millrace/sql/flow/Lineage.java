package dev.millrace.sql.flow;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.query.Input;
import dev.millrace.model.step.ColumnRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where a dataset comes from, and what it holds.
 *
 * @param extracts the extracted datasets that went into it
 * @param streams the inputs that did
 * @param steps those that changed it or what went into it, in order; none for an extract as it was read
 */
public record Lineage(Set<String> extracts, Set<Input> streams, List<TracedStep> steps, Contents contents) {
    /** Of a dataset as it stands after the last step; nothing if the job has no such dataset. */
    public static Optional<Lineage> of(DataFlow flow, String dataset) {
        return flow.trace().dataset(dataset);
    }

    /** The last step that changed it. */
    public Optional<FlowStep> maker() {
        return steps.isEmpty()
                ? Optional.empty()
                : Optional.of(steps.get(steps.size() - 1).step());
    }

    /** The key of the step that made the dataset, if that is a {@code changes} step. */
    public List<ColumnRef> changesKey() {
        return maker().map(FlowStep::changesKey).orElse(List.of());
    }

    /** Whether a condition on the way reads {@code _change}, and so keeps only some kinds of change. */
    public boolean testsChangeColumn() {
        return steps.stream().anyMatch(each -> each.effect().tested().contains(Column.CHANGE));
    }

    public boolean readsTable(String table) {
        return steps.stream().anyMatch(each -> each.step().tablesRead().contains(table));
    }

    /** All that went into any of these. */
    public static Lineage together(List<Lineage> all) {
        return new Lineage(
                all.stream().flatMap(each -> each.extracts.stream()).collect(toSet()),
                all.stream().flatMap(each -> each.streams.stream()).collect(toSet()),
                List.copyOf(all.stream()
                        .flatMap(each -> each.steps.stream())
                        .collect(toMap(each -> each.step().index(), each -> each, (one, same) -> one, TreeMap::new))
                        .values()),
                Contents.stacked(all.stream().map(Lineage::contents).toList()));
    }

    Lineage then(TracedStep step, Contents made) {
        return new Lineage(
                extracts,
                streams,
                Stream.concat(steps.stream(), Stream.of(step)).toList(),
                made);
    }
}
