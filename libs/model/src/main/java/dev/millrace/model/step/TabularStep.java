package dev.millrace.model.step;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.millrace.model.json.Plugins;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An operation on the previous step's output, or on {@code from}; the result replaces it, or is called {@code as}. */
public record TabularStep(
        @JsonIgnore Operation operation,
        @Nullable String from,
        @Nullable String as,
        @Nullable String name,
        Boolean enabled)
        implements Step {
    public TabularStep {
        enabled = requireNonNullElse(enabled, true);
    }

    @Override
    public String type() {
        return Plugins.name(operation.getClass(), Operation.class);
    }

    @JsonAnyGetter
    Map<String, Operation> keyedOperation() {
        return Map.of(type(), operation);
    }
}
