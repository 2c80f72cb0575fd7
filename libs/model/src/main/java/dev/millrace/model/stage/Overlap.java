package dev.millrace.model.stage;

import static java.util.Objects.requireNonNullElse;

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
 * @param withOptOuts whether the digests cover all opted-out records too, whatever their cursor values
 * @param landmarks of a cursor that is a number
 */
public record Overlap(
        @Nullable String floor,
        List<Hold> holds,
        List<Column> columns,
        Boolean withOptOuts,
        @Nullable Landmarks landmarks) {

    /**
     * Keeps a floor while one of the transactions is open, and until the given time.
     *
     * @param lapsed whether both are over, and it only waits for a copy of the table to catch up
     */
    public record Hold(@Nullable String floor, List<String> transactions, Instant until, Boolean lapsed) {
        public Hold {
            lapsed = requireNonNullElse(lapsed, false);
        }
    }

    public Overlap {
        withOptOuts = requireNonNullElse(withOptOuts, false);
    }

    public Overlap(@Nullable String floor, List<Hold> holds, List<Column> columns) {
        this(floor, holds, columns, false, null);
    }

    /** The cursor value that the overlap starts with; null if it is the whole table. */
    public @Nullable String start() {
        return holds.isEmpty() ? floor : holds.get(0).floor();
    }
}
