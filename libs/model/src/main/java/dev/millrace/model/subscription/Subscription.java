package dev.millrace.model.subscription;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.json.Fields;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.publish.Load;
import dev.millrace.model.publish.Publish;
import dev.millrace.model.step.Step;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Take this data, run these steps, put the result there, at these times. */
public record Subscription(
        String name,
        @Nullable String title,
        @Nullable String description,
        Type type,
        @Nullable String system,
        Boolean enabled,
        Boolean testMode,
        List<Parameter> parameters,
        List<Extract> extract,
        List<Step> steps,
        @Nullable Publish publish,
        List<Load> load,
        Triggers triggers,
        @JsonProperty("notify") List<Notify> notifications,
        Duration keepStreams,
        Duration timeout)
        implements Definition {
    private static final Duration KEEP_STREAMS = Duration.ofDays(30);
    private static final Duration TIMEOUT = Duration.ofHours(24);
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);

    public enum Type {
        TARGET,
        SOURCE
    }

    public Subscription {
        Fields.definitionName(name);
        type = requireNonNullElse(type, Type.TARGET);
        enabled = requireNonNullElse(enabled, true);
        testMode = requireNonNullElse(testMode, type == Type.SOURCE);
        parameters = Parameter.distinct(parameters);
        extract = listOf(extract);
        steps = listOf(steps);
        load = listOf(load);
        triggers = requireNonNullElse(triggers, Triggers.NONE);
        notifications = listOf(notifications);
        keepStreams = requireNonNullElse(keepStreams, KEEP_STREAMS);
        timeout = requireNonNullElse(timeout, TIMEOUT);
        if (timeout.compareTo(Duration.ofSeconds(1)) < 0 || timeout.compareTo(LONGEST_TIMEOUT) > 0) {
            throw invalid("timeout", "INVALID_VALUE", "A job's time limit lies between 1s and 365d");
        }
    }

    @Override
    public Kind kind() {
        return Kind.SUBSCRIPTION;
    }

    public boolean keepsStreamsByDefault() {
        return keepStreams.equals(KEEP_STREAMS);
    }

    public List<Extract> enabledExtracts() {
        return extract.stream().filter(Extract::enabled).toList();
    }

    public List<Step> enabledSteps() {
        return steps.stream().filter(Step::enabled).toList();
    }

    public List<Load> enabledLoads() {
        return load.stream().filter(Load::enabled).toList();
    }
}
