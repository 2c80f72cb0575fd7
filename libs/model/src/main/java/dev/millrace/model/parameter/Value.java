package dev.millrace.model.parameter;

import org.jspecify.annotations.Nullable;

/**
 * What a parameter stands for in one job.
 *
 * @param text null for SQL's NULL
 */
public record Value(@Nullable String text, Type type) {
    /** What the text is known to spell, for the engines that can't tell from its place. */
    public enum Type {
        TEXT,
        BOOLEAN,
        TIMESTAMP
    }

    public static Value of(@Nullable String text) {
        return new Value(text, Type.TEXT);
    }

    static Value ofFlag(@Nullable Boolean flag) {
        return new Value(flag == null ? null : flag.toString(), Type.BOOLEAN);
    }

    static Value ofMoment(String text) {
        return new Value(text, Moments.isLocalTimestamp(text) ? Type.TIMESTAMP : Type.TEXT);
    }

    /** The text may be a secret. */
    @Override
    public String toString() {
        return "Value[...]";
    }
}
