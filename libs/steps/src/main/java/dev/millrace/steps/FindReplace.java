package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.duckdb.DuckSql;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replaces the cells of {@code columns} that match, or with {@code matchesOnly} the matching parts. Null means all columns. */
public record FindReplace(
        String find,
        String replace,
        @Nullable List<ColumnRef> columns,
        Match match,
        Boolean matchesOnly,
        Boolean ignoreCase)
        implements SqlOperation {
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

    @Override
    public List<String> regexes() {
        return match == Match.REGEX ? List.of(find) : List.of();
    }

    @Override
    public Effect effect() {
        Effect effect = Effect.NONE;
        for (String column : columns == null ? Set.of(Effect.ANY) : Effect.columns(columns)) {
            effect = effect.setting(
                    column,
                    Effect.reads(
                            column.equals(Effect.ANY) ? List.of() : List.of(new ColumnRef.Named(column)),
                            List.of(find, replace)));
        }
        return effect;
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        UnaryOperator<String> replacing = replacing(workspace);
        List<Field> chosen = columns == null ? input.fields() : input.fields(columns);
        return input.select(input.fields().stream()
                .map(field -> chosen.contains(field)
                        ? new Field(field.column().asText(), replacing.apply(field.sql()))
                        : field)
                .toList());
    }

    private UnaryOperator<String> replacing(Workspace workspace) {
        String replacement = workspace.fill(replace);
        UnaryOperator<String> matches;
        if (match == Match.REGEX) {
            Regex regex = Regex.of(find, ignoreCase, workspace);
            if (matchesOnly) {
                return cell -> regex.replaceAll(cell, replacement);
            }
            matches = regex::foundIn;
        } else {
            String wanted = workspace.literal(find);
            matches = cell -> ignoreCase ? "lower(%s) = lower(%s)".formatted(cell, wanted) : cell + " = " + wanted;
        }
        return cell ->
                "CASE WHEN %s THEN %s ELSE %s END".formatted(matches.apply(cell), DuckSql.literal(replacement), cell);
    }
}
