package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reads only the row versions that no successful job has delivered.
 *
 * @param column the cursor column; for an object of a data model it defaults to the object's {@code changed}
 * @param lookBack how long after it got its cursor value a row may become visible
 * @param filter narrows the rows of a job that reads only changes
 */
public record Delta(
        @Nullable String column,
        @Nullable Duration lookBack,
        @Nullable String filter) {
    public Delta {
        if (lookBack != null && lookBack.isNegative()) {
            throw invalid("lookBack", "INVALID_VALUE", "'lookBack' can't be negative; write it as 15m or 2h");
        }
    }
}
