package dev.millrace.transform.step;

import dev.millrace.model.step.FindReplace;
import dev.millrace.sql.duckdb.DuckSql;
import java.util.List;
import java.util.function.UnaryOperator;

final class FindReplaceStep {
    private FindReplaceStep() {}

    static Relation apply(FindReplace step, Relation input, Workspace workspace) {
        UnaryOperator<String> replacing = replacing(step, workspace);
        List<Field> chosen = step.columns() == null ? input.fields() : input.fields(step.columns());
        return input.select(input.fields().stream()
                .map(field -> chosen.contains(field) ? Field.text(field.name(), replacing.apply(field.sql())) : field)
                .toList());
    }

    private static UnaryOperator<String> replacing(FindReplace step, Workspace workspace) {
        String replacement = workspace.fill(step.replace());
        UnaryOperator<String> matches;
        if (step.match() == FindReplace.Match.REGEX) {
            Regex regex = Regex.of(step.find(), step.ignoreCase(), workspace);
            if (step.matchesOnly()) {
                return cell -> regex.replaceAll(cell, replacement);
            }
            matches = regex::foundIn;
        } else {
            String find = workspace.literal(step.find());
            matches = cell -> step.ignoreCase() ? "lower(%s) = lower(%s)".formatted(cell, find) : cell + " = " + find;
        }
        return cell ->
                "CASE WHEN %s THEN %s ELSE %s END".formatted(matches.apply(cell), DuckSql.literal(replacement), cell);
    }
}
