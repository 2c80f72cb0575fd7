package dev.millrace.sql.state;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.millrace.model.connection.MysqlConnection;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.query.Input;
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
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells which {@code string} and {@code boolean} parameters choose the rows that come of a cursor or a baseline. Jobs that
 * differ in those deliver different rows, so each needs state of its own. So does a job that is given a date which chooses
 * rows; that counts under a name of its own, since the dates that jobs work out themselves share their state.
 */
public final class Choosers {
    private static final String GIVEN = " (given)";

    private final DataFlow flow;
    private final Plan plan;
    private final IdentityHashMap<Lineage, Set<String>> known = new IdentityHashMap<>();

    public Choosers(DataFlow flow) {
        this.flow = flow;
        plan = flow.plan();
    }

    /** The values that a job's state is kept under, from those that its report shows. */
    public static Map<String, String> valuesOf(Plan plan, Map<String, String> shown) {
        Map<String, String> values = new TreeMap<>(shown);
        plan.parameters().stream()
                .filter(parameter -> isDate(parameter) && plan.overrides().containsKey(parameter.name()))
                .forEach(date -> values.put(date.name() + GIVEN, shown.get(date.name())));
        return values;
    }

    public static boolean isGivenDate(String chooser) {
        return chooser.endsWith(GIVEN);
    }

    /** The encrypted parameters in conditions, where a job's rows are only changes. */
    public Set<String> secrets() {
        Set<String> tested = new HashSet<>();
        flow.trace().results().stream()
                .filter(lineage -> lineage.contents().holdsChanges())
                .forEach(lineage -> tested.addAll(inConditions(lineage)));
        return named(tested, Parameter.Encrypted.class::isInstance);
    }

    /** @param dataset that starts the changes */
    public Set<String> ofBasis(String dataset) {
        return ofAll(lineage -> lineage.contents().origins().stream()
                .anyMatch(origin -> origin.dataset().equals(dataset)));
    }

    public Set<String> ofCursor(String dataset) {
        return ofAll(lineage -> lineage.extracts().contains(dataset));
    }

    /** @param dataset that its {@code changes} step writes */
    public Set<String> ofBaseline(String dataset) {
        Predicate<Lineage> passes = lineage -> lineage.steps().stream()
                .map(TracedStep::step)
                .anyMatch(step -> !step.changesKey().isEmpty() && dataset.equals(step.output()));
        Set<String> names = ofAll(passes);
        // A date with no saved value is given to every job, whose rows are meant to be compared with the last day's.
        names.removeIf(Choosers::isGivenDate);
        flow.trace().results().stream()
                .filter(passes)
                .flatMap(lineage -> named(
                        inConditions(lineage),
                        date -> isDate(date) && !(date instanceof Parameter.FixedDate fixed && fixed.value() == null))
                        .stream())
                .forEach(date -> names.add(date + GIVEN));
        return names;
    }

    /** Those that choose a dataset's rows, also in the jobs whose streams it is made of. */
    public Set<String> of(Lineage lineage) {
        Set<String> names = declared(testedBy(lineage));
        named(withSources(testedBy(lineage.steps())), Choosers::isDate).forEach(date -> names.add(date + GIVEN));
        lineage.streams().stream()
                .filter(input -> !input.streams().equals(Input.ALL))
                .flatMap(input -> plan.contentsOf(input).stream())
                .forEach(stream -> names.addAll(stream.choosers()));
        return names;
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

    /** The columns that conditions compare with such a parameter, and which so tell one set of values' rows from another's. */
    public Set<String> columnsOf(Lineage lineage) {
        Stream<String> upstream = lineage.streams().stream()
                .flatMap(input -> plan.contentsOf(input).stream())
                .flatMap(stream -> stream.chosenBy().stream());
        Stream<String> own = Stream.concat(
                        extractTests(lineage),
                        lineage.steps().stream()
                                .flatMap(step -> step.effect().tests().stream())
                                .map(Effect.Test::names))
                .filter(test -> !declared(test).isEmpty())
                .flatMap(Set::stream)
                .filter(name -> !Effect.isParameter(name));
        return Stream.concat(upstream, own).collect(toCollection(TreeSet::new));
    }

    /** Those by which it, or a follower of its own, chooses among the rows of a subscription's streams. */
    public Set<String> amongStreamsOf(String subscription) {
        return ofAll(lineage -> lineage.streams().stream()
                .anyMatch(input -> input.subscription().equals(subscription)
                        && input.streams().equals(Input.LATEST)));
    }

    private Stream<String> ofFollowers(Lineage lineage) {
        boolean followed = plan.followedDatasets().stream()
                .flatMap(dataset -> flow.trace().dataset(dataset).stream())
                .anyMatch(lineage::equals);
        Set<String> own =
                named(plan.followersChoosers().stream().map(Effect::parameter).collect(toSet()), Choosers::isText);
        return plan.followersChoosers().stream().filter(name -> followed && (own.contains(name) || isGivenDate(name)));
    }

    private Set<String> ofAll(Predicate<Lineage> concerned) {
        return flow.trace().results().stream()
                .filter(concerned)
                .flatMap(lineage ->
                        Stream.concat(known.computeIfAbsent(lineage, this::of).stream(), ofFollowers(lineage)))
                .collect(toCollection(TreeSet::new));
    }

    private Set<String> testedBy(Lineage lineage) {
        Set<String> tested = testedBy(lineage.steps());
        extractTests(lineage).forEach(tested::addAll);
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
                        .map(Choosers::parametersIn));
    }

    private static Set<String> parametersIn(Object options) {
        return Effect.reads(List.of(), List.of(Json.PUBLIC.write(options)));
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

    /** Leaves out the paths of files and of HTTP. */
    private Set<String> inConditions(Lineage lineage) {
        Set<String> tested = testedBy(lineage.steps());
        sources(lineage)
                .map(FlowSource::extract)
                .filter(extract -> extract instanceof TableExtract || extract instanceof ModelExtract)
                .flatMap(this::tests)
                .forEach(tested::addAll);
        return withSources(tested);
    }

    private Stream<FlowSource> sources(Lineage lineage) {
        return flow.sources().stream().filter(source -> lineage.extracts().contains(source.dataset()));
    }

    private static boolean isDate(Parameter parameter) {
        return parameter instanceof Parameter.FixedDate || parameter instanceof Parameter.Relative;
    }

    private static boolean isText(Parameter parameter) {
        return parameter instanceof Parameter.Text || parameter instanceof Parameter.Flag;
    }

    private Set<String> declared(Set<String> names) {
        return named(names, Choosers::isText);
    }

    private Set<String> named(Set<String> names, Predicate<Parameter> kind) {
        return plan.parameters().stream()
                .filter(kind)
                .map(Parameter::name)
                .filter(name -> names.contains(Effect.parameter(name)))
                .collect(toCollection(TreeSet::new));
    }
}
