package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import org.jspecify.annotations.Nullable;

@JsonDeserialize
public record QueryStep(String query, @Nullable String name, Boolean enabled) implements Step {
    public QueryStep {
        required(query, "query");
        enabled = requireNonNullElse(enabled, true);
    }

    @Override
    public String type() {
        return "query";
    }
}
