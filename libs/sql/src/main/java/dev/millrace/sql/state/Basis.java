package dev.millrace.sql.state;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.publish.Load;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Results;
import dev.millrace.model.step.Effect;
import dev.millrace.model.step.QueryStep;
import dev.millrace.model.step.Step;
import dev.millrace.model.step.TabularStep;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.Token;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowStep;
import dev.millrace.sql.flow.Lineage;
import dev.millrace.sql.flow.Origin;
import dev.millrace.sql.flow.QueryReads;
import dev.millrace.sql.flow.TracedStep;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * All that goes into the tables which a dataset's changes keep up to date, besides those changes: the definitions on the way,
 * and the other rows that they meet. When it changes, the rows that were merged before are out of date, and a job needs them
 * all again. Files are left out, since they can't be read again.
 */
public record Basis(DataFlow flow, Origin origin) {
    /** Of each dataset that starts changes. */
    public static List<Basis> all(DataFlow flow) {
        return flow.trace().results().stream()
                .flatMap(lineage -> lineage.contents().origins().stream())
                .distinct()
                .filter(origin -> origin.changes()
                        && flow.sources().stream()
                                .noneMatch(source -> origin instanceof Origin.Extracted
                                        && source.dataset().equals(origin.dataset())
                                        && source.extract() instanceof FileExtract))
                .map(origin -> new Basis(flow, origin))
                .toList();
    }

    /** The loads with no mode that it feeds. */
    public List<Load> loads() {
        return flow.plan().subscription().enabledLoads().stream()
                .filter(load -> load.mode() == null && feeds(load.dataset()))
                .toList();
    }

    /** Whether its rows also go where a repeat would be one too many: to a file, an append or a follower. */
    public boolean feedsOthers() {
        Stream<String> appended = flow.plan().subscription().enabledLoads().stream()
                .filter(load -> load.mode() == LoadMode.APPEND)
                .map(Load::dataset);
        return Stream.of(flow.published().stream(), appended, flow.plan().followedDatasets().stream())
                .flatMap(Function.identity())
                .anyMatch(this::feeds);
    }

    /** What the changes meet that may differ in the next job with no definition changed: datasets, tables, streams and parameters. */
    public List<String> partners() {
        Stream<String> names = Stream.of(wholeExtracts(), tables(), streams().map(Input::as), movingParameters())
                .flatMap(Function.identity());
        return names.distinct().toList();
    }

    public boolean hasChanged(Bindings bindings, Results results, Parameters parameters) {
        String before = bindings.bases().get(origin.dataset());
        return before != null && !loads().isEmpty() && !before.equals(digest(bindings, results, parameters));
    }

    /** Bookmarks hold it, so a release that spells it in another way makes every such table look out of date. */
    public String digest(Bindings bindings, Results results, Parameters parameters) {
        Set<String> choosers = new Choosers(flow).ofBasis(origin.dataset());
        Stream<Object> definitions = Stream.<Stream<?>>of(
                        loads().stream().map(load -> List.of(load.dataset(), load.table(), load.key())),
                        laterSteps().map(step -> described(step.step().step())),
                        usedParameters().filter(parameter -> !choosers.contains(parameter.name())))
                .flatMap(Function.identity());
        Stream<Object> rows = Stream.<Stream<?>>of(
                        wholeExtracts()
                                .flatMap(name -> results.extracts().stream()
                                        .filter(extract -> extract.name().equals(name)))
                                .map(extract -> checksums(extract.dataset())),
                        tables().flatMap(table ->
                                        Stream.ofNullable(bindings.tables().get(table)))
                                .map(TableVersion::admission),
                        streams()
                                .flatMap(input -> bindings.streamsOf(input).stream())
                                .map(stream -> checksums(stream.dataset())),
                        movingParameters().map(name -> parameters.fill(name, UnaryOperator.identity())))
                .flatMap(Function.identity());
        String text = Stream.concat(definitions, rows).map(Json.PUBLIC::write).collect(joining("\n"));
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }

    private boolean feeds(String dataset) {
        return flow.trace()
                .dataset(dataset)
                .filter(lineage -> lineage.contents().origins().contains(origin))
                .isPresent();
    }

    private Lineage loaded() {
        return Lineage.together(loads().stream()
                .flatMap(load -> flow.trace().dataset(load.dataset()).stream())
                .toList());
    }

    /** What a changes step has compared needs no watching, since it shows as changes. */
    private Lineage compared() {
        return Lineage.together(loaded().contents().origins().stream()
                .flatMap(each -> each instanceof Origin.Compared step
                        ? flow.trace().inputsOf(step.step()).stream()
                        : Stream.empty())
                .toList());
    }

    private Stream<TracedStep> laterSteps() {
        List<TracedStep> before = compared().steps();
        return loaded().steps().stream().filter(step -> !before.contains(step));
    }

    /** The steps in which the changes meet other rows. */
    private Stream<FlowStep> meetings() {
        return laterSteps()
                .filter(step -> step.step().changesKey().isEmpty()
                        && !step.meant()
                        && step.result().origins().contains(origin))
                .map(TracedStep::step);
    }

    private Lineage met() {
        return Lineage.together(meetings()
                .flatMap(step -> flow.trace().inputsOf(step).stream())
                .filter(input -> input.contents().origins().isEmpty())
                .toList());
    }

    /** With those behind a table that an earlier step of the job writes. */
    private Stream<String> wholeExtracts() {
        Set<String> read =
                meetings().flatMap(step -> step.tablesRead().stream()).collect(toSet());
        Stream<Lineage> written = flow.trace().results().stream()
                .filter(made -> made.contents().origins().isEmpty()
                        && made.maker()
                                .filter(step -> !Collections.disjoint(step.tablesWritten(), read))
                                .isPresent());
        Stream<String> asked = flow.extracted().stream()
                .filter(name ->
                        parameterReads().anyMatch(reads -> reads.datasets().contains(Effect.fold(name))));
        return Stream.concat(
                        Stream.concat(Stream.of(met()), written).flatMap(lineage -> lineage.extracts().stream()), asked)
                .distinct()
                .sorted();
    }

    private Stream<String> tables() {
        Set<String> written = flow.tablesWritten();
        Stream<String> read = Stream.concat(meetings(), met().steps().stream().map(TracedStep::step))
                .flatMap(step -> step.tablesRead().stream());
        return Stream.concat(read, parameterReads().flatMap(reads -> reads.tables().stream()))
                .filter(table -> !written.contains(table))
                .distinct()
                .sorted();
    }

    private Stream<Input> streams() {
        return met().streams().stream().sorted(Comparator.comparing(Input::as));
    }

    private Stream<String> movingParameters() {
        return flow.plan().parameters().stream()
                .filter(parameter -> parameter instanceof Parameter.Relative
                        && laterSteps()
                                .anyMatch(step -> step.effect().tested().contains(Effect.parameter(parameter.name()))))
                .map(parameter -> Effect.parameter(parameter.name()))
                .distinct();
    }

    private Stream<Parameter> usedParameters() {
        Set<String> read =
                laterSteps().flatMap(step -> step.effect().read().stream()).collect(toSet());
        return flow.plan().parameters().stream().filter(parameter -> read.contains(Effect.parameter(parameter.name())));
    }

    /** What the queries read whose results the steps take as parameters. */
    private Stream<QueryReads> parameterReads() {
        return usedParameters()
                .flatMap(parameter -> parameter instanceof Parameter.QueryResult result
                        ? Stream.of(QueryReads.of(flow.plan().query(result.query())))
                        : Stream.empty());
    }

    /** Without its labels, comments and spacing. */
    private Object described(Step step) {
        if (step instanceof TabularStep tabular) {
            return Map.of(tabular.type(), tabular.operation());
        }
        Query query = flow.plan().query(((QueryStep) step).query());
        return Nodes.tokens(SelectStatement.of(query).nodes()).stream()
                .map(Token::text)
                .toList();
    }

    private static List<Long> checksums(Dataset dataset) {
        return dataset.parts().stream()
                .flatMap(part -> Stream.of(part.bytes(), part.crc32c()))
                .toList();
    }
}
