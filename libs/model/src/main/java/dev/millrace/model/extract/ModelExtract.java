package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

public record ModelExtract(String model, Boolean enabled) implements Extract {
    public ModelExtract {
        required(model, "model");
        enabled = requireNonNullElse(enabled, true);
    }

    @Override
    public @Nullable String connection() {
        return null;
    }
}
