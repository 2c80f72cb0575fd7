package dev.millrace.model.stage;

import dev.millrace.model.dataset.Column;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a table that the next delta reads again, since rows may still appear in it.
 *
 * @param floor the lowest cursor value that a row written from now on can have; null for any
 * @param holds earlier floors that still count, oldest first
 * @param columns what the digests of the delivered rows cover
 */
public record Overlap(@Nullable String floor, List<Hold> holds, List<Column> columns) {

    /** Keeps a floor while one of the transactions is open, and until the given time. */
    public record Hold(@Nullable String floor, List<String> transactions, Instant until) {}

    /** The cursor value that the overlap starts with; null if it is the whole table. */
    public @Nullable String start() {
        return holds.isEmpty() ? floor : holds.get(0).floor();
    }
}
