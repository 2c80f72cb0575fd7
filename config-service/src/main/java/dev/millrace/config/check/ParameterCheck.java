package dev.millrace.config.check;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.CustomDate;
import dev.millrace.model.parameter.DotNetFormat;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.parameter.ParameterError;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.query.Query;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.model.subscription.Triggers;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every placeholder has a parameter, and every parameter can get its value. */
@Singleton
final class ParameterCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof Query query) {
            checkDeclared(query.parameters(), review);
            checkAlone(query, review);
        } else if (saved instanceof Subscription subscription) {
            checkDeclared(subscription.parameters(), review);
            checkQueries(subscription, review);
            checkTexts(subscription, review);
            checkSchedules(subscription, review);
        }
    }

    private static void checkDeclared(List<Parameter> parameters, Review review) {
        for (int index = 0; index < parameters.size(); index++) {
            Parameter parameter = parameters.get(index);
            if (parameter instanceof Parameter.QueryResult result) {
                review.require(Query.class, result.query(), "parameters[%s].query".formatted(index));
            } else if (parameter instanceof Parameter.Encrypted encrypted && encrypted.value() == null) {
                review.warn(
                        "parameters[%s].value".formatted(index),
                        "SECRET_NEEDED",
                        "'%s' has no value; save one, or give one to each job".formatted(parameter.name()));
            } else if (parameter instanceof Parameter.Relative relative
                    && relative.value() instanceof CustomDate date
                    && date.format() != null
                    && DotNetFormat.parse(date.format()).hasForeignFields()) {
                review.warn(
                        "parameters[%s].value.format".formatted(index),
                        "LITERAL_IN_FORMAT",
                        "In `%s`, Y and D stand for themselves; write yyyy for the year and dd for the day"
                                .formatted(date.format()));
            }
        }
    }

    /** A subscription may yet declare what the query leaves open, so that is only a warning. */
    private static void checkAlone(Query query, Review review) {
        ParameterScope scope = new ParameterScope(List.of(), review.definitions());
        refuseCycle(query, scope, review);
        if (review.definitions().subscriptionsRunning(query.name()).isEmpty()) {
            scope.undeclared(query)
                    .forEach(name -> review.warn(
                            SqlCheck.path(query),
                            ParameterError.UNKNOWN_PARAMETER.name(),
                            "There is no parameter '%s'; add it to the query, or to each subscription that uses the query"
                                    .formatted(name)));
        }
    }

    private static void checkQueries(Subscription subscription, Review review) {
        ParameterScope scope = new ParameterScope(subscription.parameters(), review.definitions());
        for (Query query : review.definitions().queriesOf(subscription)) {
            refuseCycle(query, scope, review);
            scope.undeclared(query)
                    .forEach(name -> review.error(
                            "parameters",
                            ParameterError.UNKNOWN_PARAMETER.name(),
                            "Query '%s' uses {{%s}}; add that parameter to the query or to the subscription"
                                    .formatted(query.name(), name)));
        }
    }

    private static void refuseCycle(Query query, ParameterScope scope, Review review) {
        if (scope.needsItself(query)) {
            review.error(
                    "parameters",
                    "PARAMETER_CYCLE",
                    "Query '%s' needs its own result for a parameter; give one of them a plain value"
                            .formatted(query.name()));
        }
    }

    private static void checkTexts(Subscription subscription, Review review) {
        Map<String, Parameter> declared =
                subscription.parameters().stream().collect(toMap(Parameter::name, parameter -> parameter));
        Map<String, String> texts = new LinkedHashMap<>();
        addTexts(Json.PUBLIC.tree(subscription.extract()), "extract", texts);
        addTexts(Json.PUBLIC.tree(subscription.steps()), "steps", texts);
        texts.forEach((path, text) -> {
            Templates.check(text, path, subscription, review);
            for (String name : Placeholders.names(text)) {
                if (declared.get(name) instanceof Parameter.QueryResult && path.startsWith("extract")) {
                    review.error(
                            path,
                            ParameterError.INVALID_PARAMETER.name(),
                            "'%s' is a query's result, and queries run after the extracts; use a subquery in the filter, a 'delta' for what is new, or filter in a step"
                                    .formatted(name));
                } else if (declared.get(name) instanceof Parameter.Encrypted
                        && path.matches("extract.*\\.created\\.(from|to)")) {
                    review.error(
                            path,
                            ParameterError.INVALID_PARAMETER.name(),
                            "'%s' is encrypted, and 'created' is sent within the statement, which the source may log; compare the column in 'filter' instead"
                                    .formatted(name));
                }
            }
        });
    }

    private static void addTexts(JsonNode node, String path, Map<String, String> texts) {
        if (node.isTextual()) {
            texts.put(path, node.textValue());
        }
        node.forEachEntry((field, value) -> addTexts(value, path + "." + field, texts));
        for (int index = 0; node.isArray() && index < node.size(); index++) {
            addTexts(node.get(index), path + "[" + index + "]", texts);
        }
    }

    /** Works out each schedule's values as its jobs will. */
    private static void checkSchedules(Subscription subscription, Review review) {
        List<Triggers.Schedule> schedules = subscription.triggers().schedule();
        for (int index = 0; index < schedules.size(); index++) {
            Triggers.Schedule schedule = schedules.get(index);
            String path = "triggers.schedule[%s].parameters".formatted(index);
            JobContext job = new JobContext(
                    "",
                    schedule.mode(),
                    false,
                    Trigger.schedule(Instant.EPOCH, schedule.timeZone()),
                    Instant.EPOCH,
                    0,
                    1);
            try {
                Plan plan = Plans.of(review.definitions(), subscription)
                        .given(schedule.parameters())
                        .plan();
                plan.secretOverrides()
                        .keySet()
                        .forEach(name -> review.error(
                                path,
                                ParameterError.INVALID_PARAMETER.name(),
                                "'%s' is encrypted, and a schedule's values are not; set it under 'parameters'"
                                        .formatted(name)));
                Parameters.shown(job, plan);
            } catch (Failure refused) {
                review.error(path, refused.code().name(), refused.getMessage());
            }
        }
    }
}
