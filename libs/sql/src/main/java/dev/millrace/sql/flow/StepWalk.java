package dev.millrace.sql.flow;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.step.Operation;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.Step;
import dev.millrace.model.step.TabularStep;
import dev.millrace.sql.ColumnUse;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a subscription's steps in order. As in SQL, a dataset is found in any letter case. */
final class StepWalk {
    private final Plan plan;
    private final Map<String, Holding> datasets = new LinkedHashMap<>();
    private @Nullable String previousOutput;
    private List<String> previousTablesOnly = List.of();

    StepWalk(Plan plan, Collection<Holding> extracts) {
        this.plan = plan;
        extracts.forEach(this::put);
        previousOutput = extracts.size() == 1 ? extracts.iterator().next().name() : null;
    }

    FlowStep follow(int index, Step step) {
        FlowStep followed = step instanceof QueryStep query ? query(index, query) : tabular(index, (TabularStep) step);
        if (followed.output() != null) {
            previousOutput = followed.output();
            previousTablesOnly = List.of();
        } else if (step instanceof QueryStep) {
            previousTablesOnly = followed.tablesWritten();
        }
        return followed;
    }

    Collection<Holding> datasets() {
        return datasets.values();
    }

    Optional<Holding> find(String dataset) {
        return Optional.ofNullable(datasets.get(dataset.toLowerCase(Locale.ROOT)));
    }

    private FlowStep query(int index, QueryStep step) {
        Query query = plan.query(step.query());
        QueryReads reads = QueryReads.of(query);
        List<Holding> inputs = known(reads.datasets());
        List<String> unknown = unknown(reads.datasets());
        inputs.forEach(input -> input.consume(reads.columnsOf(input.name())));
        String file = query.output().file();
        if (file != null) {
            put(new Holding(file, false));
        }
        return new FlowStep(
                index,
                step,
                names(inputs),
                unknown,
                reads.tables(),
                file,
                query.output().tables());
    }

    private FlowStep tabular(int index, TabularStep step) {
        Operation operation = step.operation();
        boolean passesOn = operation.onlyChecks() && step.as() == null;
        String from = step.from() == null ? previousOutput : step.from();
        if (passesOn && step.from() == null && !previousTablesOnly.isEmpty()) {
            return new FlowStep(index, step, List.of(), List.of(), previousTablesOnly.subList(0, 1), null, List.of());
        }
        if (from == null) {
            return new FlowStep(index, step, List.of(), List.of(), List.of(), step.as(), List.of());
        }
        List<String> wanted =
                Stream.concat(Stream.of(from), operation.otherInputs().stream()).toList();
        List<Holding> inputs = known(wanted);
        List<String> unknown = unknown(wanted);
        String output =
                requireNonNullElse(step.as(), find(from).map(Holding::name).orElse(from));
        if (passesOn) {
            inputs.forEach(Holding::check);
        } else {
            inputs.forEach(input -> input.consume(ColumnUse.ALL));
            put(new Holding(output, false));
        }
        return new FlowStep(index, step, names(inputs), unknown, operation.tablesRead(), output, List.of());
    }

    private void put(Holding holding) {
        datasets.put(holding.name().toLowerCase(Locale.ROOT), holding);
    }

    private List<Holding> known(List<String> names) {
        return names.stream().flatMap(name -> find(name).stream()).toList();
    }

    private List<String> unknown(List<String> names) {
        return names.stream().filter(name -> find(name).isEmpty()).toList();
    }

    private static List<String> names(List<Holding> holdings) {
        return holdings.stream().map(Holding::name).toList();
    }
}
