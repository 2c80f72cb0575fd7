package dev.millrace.model.parameter;

import org.jspecify.annotations.Nullable;

/**
 * What a parameter stands for in one job.
 *
 * @param text null for SQL's NULL
 */
public record Value(@Nullable String text, boolean isBoolean) {
    public static Value of(@Nullable String text) {
        return new Value(text, false);
    }

    static Value of(@Nullable Boolean flag) {
        return new Value(flag == null ? null : flag.toString(), true);
    }

    /** The text may be a secret. */
    @Override
    public String toString() {
        return "Value[...]";
    }
}
