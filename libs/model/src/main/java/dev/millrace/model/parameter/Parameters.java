package dev.millrace.model.parameter;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StageRequest;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What placeholders stand for in one job. The job's values win over the subscription's, and those over a query's. */
public final class Parameters {
    /** The names that Millrace fills in every job. */
    public static final Set<String> BUILT_IN = Set.of("subscription", "job.id", "job.time");

    public static final Parameters NONE =
            new Parameters(Map.of(), Map.of(), new Evaluation(Instant.EPOCH.atZone(ZoneOffset.UTC), 1, Map.of()));

    private static final DateTimeFormatter JOB_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String MASK = "***";

    private final Map<String, Parameter> declared;
    private final Map<String, @Nullable String> given;
    private final Evaluation evaluation;

    private Parameters(Map<String, Parameter> declared, Map<String, @Nullable String> given, Evaluation evaluation) {
        this.declared = declared;
        this.given = given;
        this.evaluation = evaluation;
    }

    public static Parameters of(StageRequest request) {
        return of(request.job(), request.plan(), request.results().parameters());
    }

    public static Parameters of(JobContext job, Plan plan, Map<String, String> queryResults) {
        Trigger trigger = job.trigger();
        ZonedDateTime now = job.asOf()
                .truncatedTo(ChronoUnit.MICROS)
                .atZone(requireNonNullElse(trigger.timeZone(), ZoneOffset.UTC));
        Map<String, @Nullable String> given = new HashMap<>(plan.overrides());
        Parameters parameters = new Parameters(
                        Map.of(), given, new Evaluation(now, job.fiscalYearStart(), new HashMap<>(queryResults)))
                .adding(plan.subscription().parameters());
        Map<String, Parameter> declared = new LinkedHashMap<>(parameters.declared);
        plan.secretOverrides().forEach((name, secret) -> declared.put(name, new Parameter.Encrypted(name, secret)));
        return new Parameters(declared, given, parameters.evaluation)
                .with("subscription", plan.subscription().name())
                .with("job.id", job.id())
                .with("job.time", JOB_TIME.format(job.time()));
    }

    /** With the parameters of all the plan's queries too; of two with one name, the first. */
    public static Parameters ofAll(JobContext job, Plan plan, Map<String, String> queryResults) {
        return of(job, plan, queryResults).adding(plan.parameters());
    }

    /**
     * The values for a job's report, without encrypted ones and query results. Fails if the job was given a value
     * that fits no parameter, or lacks one that it needs.
     */
    public static Map<String, String> shown(JobContext job, Plan plan) {
        Parameters common = of(job, plan, Map.of());
        List<Parameters> scopes = Stream.concat(
                        Stream.of(common), plan.queries().stream().map(common::with))
                .toList();
        Map<String, String> shown = new LinkedHashMap<>();
        Set<String> names = new TreeSet<>();
        for (Parameters scope : scopes) {
            names.addAll(scope.declared.keySet());
            scope.declared.values().stream()
                    .filter(scope::isShown)
                    .forEach(parameter -> shown.putIfAbsent(
                            parameter.name(), scope.value(parameter.name()).text()));
        }
        for (String name : plan.overrides().keySet()) {
            if (plan.purpose() == Purpose.RUN && !names.contains(name)) {
                throw unknown(name, names);
            }
        }
        return shown;
    }

    /** The text of a {@code string} or {@code boolean} parameter in any job that is given these values. */
    public static @Nullable String settled(Plan plan, String name, Map<String, String> given) {
        return new Parameters(Map.of(), new HashMap<>(given), NONE.evaluation)
                .adding(plan.parameters())
                .value(name)
                .text();
    }

    /** Adds the query's own parameters. */
    public Parameters with(Query query) {
        return adding(query.parameters());
    }

    /** Adds a value that wins over any other of that name. */
    public Parameters with(String name, String value) {
        Map<String, @Nullable String> more = new HashMap<>(given);
        more.put(name, value);
        Map<String, Parameter> rest = new LinkedHashMap<>(declared);
        rest.remove(name);
        return new Parameters(rest, more, evaluation);
    }

    /** The same with stars for encrypted values, to show what is sent. */
    public Parameters masked() {
        Parameters masked = this;
        for (Parameter parameter : declared.values()) {
            if (parameter instanceof Parameter.Encrypted) {
                masked = masked.with(parameter.name(), MASK);
            }
        }
        return masked;
    }

    /** The names of the queries that must run before these placeholders have values. */
    public List<String> unresolvedQueries(Collection<String> placeholders) {
        return declared.values().stream()
                .filter(parameter -> placeholders.contains(parameter.name()) && !given.containsKey(parameter.name()))
                .flatMap(parameter ->
                        parameter instanceof Parameter.QueryResult result ? Stream.of(result.query()) : Stream.empty())
                .filter(query -> !evaluation.queryResults().containsKey(query))
                .distinct()
                .toList();
    }

    public Value value(String name) {
        Parameter parameter = declared.get(name);
        if (given.containsKey(name)) {
            return parameter == null ? Value.of(given.get(name)) : evaluation.given(parameter, given.get(name));
        }
        if (parameter == null) {
            throw unknown(name, declared.keySet());
        }
        return evaluation.saved(parameter);
    }

    /** Fills a path, a header or a step's value. Each value passes through {@code escape}; a null is empty. */
    public String fill(String template, UnaryOperator<String> escape) {
        return Placeholders.fill(
                template, name -> escape.apply(requireNonNullElse(value(name).text(), "")));
    }

    private Parameters adding(List<Parameter> weaker) {
        Map<String, Parameter> more = new LinkedHashMap<>(declared);
        weaker.forEach(parameter -> more.putIfAbsent(parameter.name(), parameter));
        return new Parameters(more, given, evaluation);
    }

    private boolean isShown(Parameter parameter) {
        return !(parameter instanceof Parameter.Encrypted)
                && (given.containsKey(parameter.name()) || !(parameter instanceof Parameter.QueryResult));
    }

    public static Failure unknown(String name, Collection<String> known) {
        String choice = known.isEmpty() ? "" : ", or use one of " + String.join(", ", known);
        return new Failure(
                ParameterError.UNKNOWN_PARAMETER,
                "There is no parameter '%s'; add it under 'parameters'%s".formatted(name, choice));
    }
}
