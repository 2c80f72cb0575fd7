package dev.millrace.sql.state;

import static java.util.stream.Collectors.toCollection;

import dev.millrace.model.connection.MysqlConnection;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.Expression;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.flow.Lineage;
import dev.millrace.sql.flow.Origin;
import dev.millrace.sql.flow.Terms;
import dev.millrace.sql.flow.TracedStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The conditions that a dataset's rows pass on their way, in extracts and in steps. */
public final class RowConditions {
    private final DataFlow flow;
    private final Plan plan;

    public RowConditions(DataFlow flow) {
        this.flow = flow;
        plan = flow.plan();
    }

    /** The same as {@link #testedBy}, for its steps alone. */
    Set<String> inSteps(Lineage lineage) {
        return withSources(testedBy(lineage.steps()));
    }

    /** The conditions of the later steps that read any parameter, or a column that one has filled. */
    public List<Effect.Test> testsIn(Lineage lineage, int afterStep) {
        List<Effect.Test> found = new ArrayList<>();
        for (int at = 0; at < lineage.steps().size(); at++) {
            TracedStep step = lineage.steps().get(at);
            for (Effect.Test test : step.effect().tests()) {
                Set<String> tested = new HashSet<>(test.names());
                for (int earlier = at; earlier >= 0; earlier--) {
                    spread(tested, lineage.steps().get(earlier).effect().sets());
                }
                if (step.step().index() > afterStep
                        && withSources(tested).stream().anyMatch(Effect::isParameter)) {
                    found.add(test);
                }
            }
        }
        return found;
    }

    /** The columns that conditions compare with a parameter of {@link Choosers}, and which so tell one set of values' rows from another's. */
    public Set<String> columnsOf(Lineage lineage) {
        Stream<String> upstream = lineage.streams().stream()
                .flatMap(input -> plan.contentsOf(input).stream())
                .flatMap(stream -> stream.chosenBy().stream());
        Stream<String> own = Stream.concat(
                        extractTests(lineage),
                        lineage.steps().stream()
                                .flatMap(step -> step.effect().tests().stream())
                                .map(Effect.Test::names))
                .filter(test -> !Choosers.declared(plan, test).isEmpty())
                .flatMap(Set::stream)
                .filter(name -> !Effect.isParameter(name));
        return Stream.concat(upstream, own).collect(toCollection(TreeSet::new));
    }

    /** Whether a condition with no parameter may leave out a row of these changes that it let through before. */
    public boolean narrows(Lineage lineage) {
        int compared = lineage.contents().origins().stream()
                .mapToInt(origin ->
                        origin instanceof Origin.Compared step ? step.step().index() : -1)
                .max()
                .orElse(-1);
        Stream<Set<String>> ofSteps = lineage.steps().stream()
                .filter(step -> step.step().index() > compared)
                .flatMap(step -> step.effect().tests().stream())
                .map(Effect.Test::names);
        Stream<Set<String>> ofExtracts = sources(lineage)
                .filter(source -> compared < 0 && source.delta())
                .map(FlowSource::extract)
                .flatMap(this::tests);
        return Stream.concat(ofSteps, ofExtracts)
                .anyMatch(test -> !test.isEmpty()
                        && !test.contains(Column.CHANGE)
                        && test.stream().noneMatch(Effect::isParameter));
    }

    /** The columns and parameters that its conditions read, also by way of columns that they have filled. */
    Set<String> testedBy(Lineage lineage) {
        Set<String> tested = testedBy(lineage.steps());
        extractTests(lineage).forEach(tested::addAll);
        return withSources(tested);
    }

    /** The same without the paths of files and of HTTP. */
    Set<String> inConditions(Lineage lineage) {
        Set<String> tested = testedBy(lineage.steps());
        sources(lineage)
                .map(FlowSource::extract)
                .filter(extract -> extract instanceof TableExtract || extract instanceof ModelExtract)
                .flatMap(this::tests)
                .forEach(tested::addAll);
        return withSources(tested);
    }

    /** A parameter that fills a column chooses rows too, if a later condition reads that column. */
    private static Set<String> testedBy(List<TracedStep> steps) {
        Set<String> tested = new HashSet<>();
        for (int at = steps.size() - 1; at >= 0; at--) {
            Effect effect = steps.get(at).effect();
            tested.addAll(effect.tested());
            spread(tested, effect.sets());
        }
        return tested;
    }

    /** Adds the parameters of the queries that give these parameters their values. */
    private Set<String> withSources(Set<String> tested) {
        Map<String, Set<String>> sources = new HashMap<>();
        plan.parameters().forEach(parameter -> {
            if (parameter instanceof Parameter.QueryResult result
                    && tested.stream().anyMatch(Effect::isParameter)) {
                sources.put(
                        Effect.parameter(result.name()),
                        Terms.names(
                                SelectStatement.of(plan.query(result.query())).nodes()));
            }
        });
        tested.remove(Effect.ANY);
        spread(tested, sources);
        return tested;
    }

    private static void spread(Set<String> tested, Map<String, Set<String>> sources) {
        int known;
        do {
            known = tested.size();
            sources.forEach((name, from) -> {
                if (tested.contains(name)
                        || tested.contains(Effect.ANY)
                        || (name.equals(Effect.ANY) && !tested.isEmpty())) {
                    tested.addAll(from);
                }
            });
        } while (tested.size() > known);
    }

    private Stream<Set<String>> extractTests(Lineage lineage) {
        return sources(lineage).map(FlowSource::extract).distinct().flatMap(this::tests);
    }

    private Stream<FlowSource> sources(Lineage lineage) {
        return flow.sources().stream().filter(source -> lineage.extracts().contains(source.dataset()));
    }

    /** Of a data model, any object's conditions may choose the records of the others. */
    private Stream<Set<String>> tests(Extract extract) {
        if (extract instanceof FileExtract file) {
            return Stream.of(Effect.reads(List.of(), List.of(file.file())));
        } else if (extract instanceof TableExtract table) {
            return tests(table.options(), table.connection());
        } else if (extract instanceof ModelExtract records) {
            String connection = plan.dataModel(records.model()).connection();
            return records.objects().named().values().stream().flatMap(options -> tests(options, connection));
        }
        return Stream.of(parametersIn(extract));
    }

    private Stream<Set<String>> tests(TableOptions options, String connection) {
        boolean mysql = plan.connections().stream()
                .anyMatch(each -> each.name().equals(connection) && each instanceof MysqlConnection);
        Stream<Set<String>> filter = Stream.ofNullable(options.filter())
                .flatMap(text ->
                        Terms.comparisons(Expression.parse(text, mysql ? SqlDialect.MYSQL : SqlDialect.POSTGRES)
                                        .nodes())
                                .stream())
                .map(Terms::names);
        return Stream.concat(
                filter,
                Stream.of(options.joins(), options.created(), options.delta())
                        .filter(Objects::nonNull)
                        .map(RowConditions::parametersIn));
    }

    private static Set<String> parametersIn(Object options) {
        return Effect.reads(List.of(), List.of(Json.PUBLIC.write(options)));
    }
}
