package dev.millrace.sql.flow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.step.Effect;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.TabularStep;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The lineage of everything in a job, followed from its extracts and inputs through each step. */
public final class Trace {
    private final Plan plan;
    /** The parameters whose queries see only a part of a dataset. */
    private final Set<String> partialParameters;

    private final List<ModelLink> links;
    private final Map<String, Lineage> datasets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Lineage> tables = new HashMap<>();
    private final Map<Integer, List<Lineage>> inputs = new HashMap<>();
    private final List<TracedStep> steps = new ArrayList<>();
    private final List<Lineage> results = new ArrayList<>();

    Trace(Plan plan, DataFlow flow) {
        this.plan = plan;
        links = ModelLink.of(plan);
        for (FlowSource source : flow.sources()) {
            Contents contents = source.delta() || source.moves()
                    ? Contents.of(new Origin.Extracted(source.dataset(), source.delta()))
                    : Contents.WHOLE;
            Lineage extracted = new Lineage(Set.of(source.dataset()), Set.of(), List.of(), contents);
            datasets.put(source.dataset(), extracted);
            results.add(extracted);
        }
        partialParameters = plan.parameters().stream()
                .filter(parameter -> parameter instanceof Parameter.QueryResult result
                        && flow.parameterQueries().stream()
                                .anyMatch(query -> query.name().equals(result.query())
                                        && !new QueryTrace(query, table -> contentsOf(table, query), links)
                                                .result()
                                                .origins()
                                                .isEmpty()))
                .map(parameter -> Effect.parameter(parameter.name()))
                .collect(toSet());
        flow.steps().forEach(this::follow);
    }

    /** As it stands after the last step. */
    public Optional<Lineage> dataset(String name) {
        return Optional.ofNullable(datasets.get(name));
    }

    /** The datasets and streams that a step reads. */
    public List<Lineage> inputsOf(FlowStep step) {
        return requireNonNull(inputs.get(step.index()));
    }

    /** The steps that change rows, which checks don't. */
    public List<TracedStep> steps() {
        return List.copyOf(steps);
    }

    /** Of each extract and each step's rows, also those that a later step replaces. */
    public List<Lineage> results() {
        return List.copyOf(results);
    }

    private void follow(FlowStep step) {
        List<Lineage> read = Stream.concat(
                        step.inputs().stream().flatMap(name -> dataset(name).stream()),
                        streamsOf(step).stream().map(this::stream))
                .toList();
        inputs.put(step.index(), read);
        if (step.step() instanceof TabularStep tabular && tabular.operation().onlyChecks()) {
            if (step.output() != null && !read.isEmpty()) {
                datasets.put(step.output(), read.get(0));
            }
            return;
        }
        TracedStep traced = step.step() instanceof QueryStep named
                ? query(step, plan.query(named.query()))
                : tabular(step, Lineage.together(read).contents());
        Lineage made = Lineage.together(Stream.concat(
                                read.stream(),
                                step.tablesRead().stream().map(tables::get).filter(Objects::nonNull))
                        .toList())
                .then(traced, passedOn(traced));
        steps.add(traced);
        results.add(made);
        step.tablesWritten().forEach(table -> tables.put(table, made));
        if (step.output() != null) {
            datasets.put(step.output(), made);
        }
    }

    private List<Input> streamsOf(FlowStep step) {
        return step.step() instanceof QueryStep named ? streamsOf(plan.query(named.query())) : List.of();
    }

    /** Those of its inputs that a query's SQL names. */
    public static List<Input> streamsOf(Query query) {
        return query.inputs().stream()
                .filter(input ->
                        SelectStatement.of(query).tables().stream().anyMatch(table -> table.isDataset(input.as())))
                .toList();
    }

    private TracedStep query(FlowStep step, Query query) {
        QueryTrace trace = new QueryTrace(query, table -> contentsOf(table, query), links);
        return new TracedStep(
                step,
                trace.effect(),
                withParameters(trace.result(), trace.effect()),
                trace.joinsDeltas(),
                query.changesOnly());
    }

    private TracedStep tabular(FlowStep step, Contents input) {
        Effect effect = ((TabularStep) step.step()).operation().effect();
        Contents result = step.changesKey().isEmpty()
                ? withParameters(input.after(effect), effect)
                : Contents.of(new Origin.Compared(step)).withMarkers(Set.of(Column.CHANGE));
        return new TracedStep(step, effect, result, false, false);
    }

    /** A value that was worked out from a part of the rows is a total over them. */
    private Contents withParameters(Contents rows, Effect effect) {
        return Collections.disjoint(effect.read(), partialParameters) ? rows : rows.totalled(Effect.Total.PLAIN);
    }

    /** Later steps answer only for what they do themselves with a mistake that was meant, or that is refused here. */
    private static Contents passedOn(TracedStep traced) {
        Contents result = traced.result();
        Set<String> markers = result.hasLostDeletes() ? Set.of() : result.markers();
        if (result.isMergedInto(traced.step().tablesWritten())) {
            return Contents.WHOLE.withMarkers(markers).withSource(Contents.NO_SOURCE);
        }
        return traced.meant()
                ? new Contents(result.origins(), markers, Set.of(), result.tables(), Contents.NO_SOURCE)
                : result.withMarkers(markers);
    }

    private Contents contentsOf(TableReference table, Query query) {
        if (table.kind() != TableReference.Kind.DATASET) {
            return Contents.ofTable(table.name());
        }
        return query.inputs().stream()
                .filter(input -> table.isDataset(input.as()))
                .findFirst()
                .map(this::stream)
                .or(() -> dataset(table.dataset()))
                .map(Lineage::contents)
                .orElse(Contents.WHOLE);
    }

    /** All the streams of changes together lack no row, though they have the deletes still. */
    private Lineage stream(Input input) {
        Contents contents = plan.contentsOf(input)
                .map(stream -> {
                    boolean part = (stream.changes() || stream.moved())
                            && !input.streams().equals(Input.ALL);
                    return new Contents(
                            part ? Set.of(new Origin.Streamed(input, stream.changes())) : Set.of(),
                            Set.copyOf(stream.markers()),
                            part && stream.partial() ? Set.of(Effect.Total.PLAIN) : Set.of(),
                            Map.of(),
                            Optional::of);
                })
                .orElse(Contents.WHOLE);
        return new Lineage(Set.of(), Set.of(input), List.of(), contents);
    }
}
