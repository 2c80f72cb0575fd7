package dev.millrace.model.job;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one destination has taken of one file.
 *
 * @param destination its place under {@code to}, from 0
 * @param location as {@code connection:path}, with no secret
 * @param rows those that it is known to have
 * @param sha256 of the whole file, once sending has begun
 */
public record DeliveryReport(
        int destination,
        String file,
        String location,
        State state,
        long rows,
        @Nullable String sha256) {
    public enum State {
        PENDING,
        /** It has taken some of the batches. */
        PARTIAL,
        /** A request or a rename has had no answer, so it may have more than {@code rows}. */
        UNCONFIRMED,
        DELIVERED
    }

    /** What follows the location in a sentence. */
    public String summary() {
        String some = String.format(Locale.ROOT, "has the first %,d %s of %s", rows, rows == 1 ? "row" : "rows", file);
        return switch (state) {
            case PENDING -> "has nothing of " + file;
            case PARTIAL -> some;
            case UNCONFIRMED -> rows == 0 ? "may have taken " + file : some + ", and may have more";
            case DELIVERED -> "has all of " + file;
        };
    }
}
