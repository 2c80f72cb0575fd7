package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.step.ColumnRef;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fails the job unless the rows are as stated. The columns of {@code unique} form one key together. */
public record Check(
        List<ColumnRef> unique,
        List<ColumnRef> notNull,
        @Nullable Long minRows,
        @Nullable Long maxRows) implements SqlOperation {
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

    @Override
    public boolean onlyChecks() {
        return true;
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        List<String> findings = new ArrayList<>();
        if (minRows != null && input.rows() < minRows && !workspace.sampled()) {
            findings.add("the row count is %s, below minRows %s".formatted(input.rows(), minRows));
        }
        if (maxRows != null && input.rows() > maxRows) {
            findings.add("the row count is %s, above maxRows %s".formatted(input.rows(), maxRows));
        }
        Keys.nulls(input, input.fields(notNull), workspace).ifPresent(findings::add);
        if (!unique.isEmpty()) {
            List<Field> key = input.fields(unique);
            String complete =
                    key.stream().map(field -> field.sql() + " IS NOT NULL").collect(joining(" AND "));
            Keys.repeats(input, key, complete, workspace).ifPresent(findings::add);
        }
        if (!findings.isEmpty()) {
            throw StepError.CHECK_FAILED.because(
                    String.join("; ", findings) + ". Nothing was published; correct the data or the check");
        }
        return input;
    }
}
