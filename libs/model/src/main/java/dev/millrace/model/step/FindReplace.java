package dev.millrace.model.step;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces the cells of {@code columns} that match, or with {@code matchesOnly} the matching parts. Null means all columns. */
public record FindReplace(
        String find,
        String replace,
        @Nullable List<ColumnRef> columns,
        Match match,
        Boolean matchesOnly,
        Boolean ignoreCase)
        implements Operation {
    public enum Match {
        EXACT,
        REGEX
    }

    public FindReplace {
        StepFields.text(find, "find");
        StepFields.text(replace, "replace");
        columns = columns == null ? null : StepFields.nonEmpty(columns, "columns");
        match = requireNonNullElse(match, Match.EXACT);
        matchesOnly = requireNonNullElse(matchesOnly, false);
        ignoreCase = requireNonNullElse(ignoreCase, false);
        if (matchesOnly && match == Match.EXACT) {
            throw invalid(
                    "matchesOnly",
                    "INVALID_VALUE",
                    "An exact match is the whole cell; add 'match: regex' to replace a part of it");
        }
    }
}
