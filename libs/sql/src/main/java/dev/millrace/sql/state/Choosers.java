package dev.millrace.sql.state;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.query.Input;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.Lineage;
import dev.millrace.sql.flow.TracedStep;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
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
    private final RowConditions conditions;
    private final IdentityHashMap<Lineage, Set<String>> known = new IdentityHashMap<>();

    public Choosers(DataFlow flow) {
        this.flow = flow;
        plan = flow.plan();
        conditions = new RowConditions(flow);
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
                .forEach(lineage -> tested.addAll(conditions.inConditions(lineage)));
        return named(plan, tested, Parameter.Encrypted.class::isInstance);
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
                        plan,
                        conditions.inConditions(lineage),
                        date -> isDate(date) && !(date instanceof Parameter.FixedDate fixed && fixed.value() == null))
                        .stream())
                .forEach(date -> names.add(date + GIVEN));
        return names;
    }

    /** Those that choose a dataset's rows, also in the jobs whose streams it is made of. */
    public Set<String> of(Lineage lineage) {
        Set<String> names = declared(plan, conditions.testedBy(lineage));
        named(plan, conditions.inSteps(lineage), Choosers::isDate).forEach(date -> names.add(date + GIVEN));
        lineage.streams().stream()
                .filter(input -> !input.streams().equals(Input.ALL))
                .flatMap(input -> plan.contentsOf(input).stream())
                .forEach(stream -> names.addAll(stream.choosers()));
        return names;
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
        Set<String> own = named(
                plan, plan.followersChoosers().stream().map(Effect::parameter).collect(toSet()), Choosers::isText);
        return plan.followersChoosers().stream().filter(name -> followed && (own.contains(name) || isGivenDate(name)));
    }

    private Set<String> ofAll(Predicate<Lineage> concerned) {
        return flow.trace().results().stream()
                .filter(concerned)
                .flatMap(lineage ->
                        Stream.concat(known.computeIfAbsent(lineage, this::of).stream(), ofFollowers(lineage)))
                .collect(toCollection(TreeSet::new));
    }

    private static boolean isDate(Parameter parameter) {
        return parameter instanceof Parameter.FixedDate || parameter instanceof Parameter.Relative;
    }

    private static boolean isText(Parameter parameter) {
        return parameter instanceof Parameter.Text || parameter instanceof Parameter.Flag;
    }

    static Set<String> declared(Plan plan, Set<String> names) {
        return named(plan, names, Choosers::isText);
    }

    private static Set<String> named(Plan plan, Set<String> names, Predicate<Parameter> kind) {
        return plan.parameters().stream()
                .filter(kind)
                .map(Parameter::name)
                .filter(name -> names.contains(Effect.parameter(name)))
                .collect(toCollection(TreeSet::new));
    }
}
