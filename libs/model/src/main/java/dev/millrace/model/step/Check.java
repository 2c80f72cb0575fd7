package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fails the job unless the rows are as stated. The columns of {@code unique} form one key together. */
public record Check(
        List<ColumnRef> unique,
        List<ColumnRef> notNull,
        @Nullable Long minRows,
        @Nullable Long maxRows) implements Operation {
    public Check {
        unique = listOf(unique);
        notNull = listOf(notNull);
        StepFields.notNegative(minRows, "minRows");
        StepFields.notNegative(maxRows, "maxRows");
        if (unique.isEmpty() && notNull.isEmpty() && minRows == null && maxRows == null) {
            throw invalid("", "MISSING_FIELD", "A check needs at least one of unique, notNull, minRows, maxRows");
        }
        if (minRows != null && maxRows != null && minRows > maxRows) {
            throw invalid("maxRows", "INVALID_VALUE", "'maxRows' is below 'minRows', so the check can never pass");
        }
    }
}
