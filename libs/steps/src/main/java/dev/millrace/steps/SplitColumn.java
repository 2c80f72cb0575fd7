package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.step.ColumnRef;
import dev.millrace.model.step.Effect;
import java.util.List;
import java.util.Set;

/** Cuts a column at each separator. The last of the new columns takes all the rest. */
public record SplitColumn(ColumnRef column, String separator, List<String> into, Boolean keep) implements SqlOperation {
    public SplitColumn {
        required(column, "column");
        if (separator == null || separator.isEmpty()) {
            throw invalid("separator", "MISSING_FIELD", "'separator' is required; give the text between the parts");
        }
        into = StepFields.newNames(listOf(into), "into");
        if (into.size() < 2) {
            throw invalid("into", "INVALID_VALUE", "'into' needs at least two names, one for each part");
        }
        keep = requireNonNullElse(keep, false);
    }

    @Override
    public Effect effect() {
        Set<String> from = Effect.reads(List.of(column), List.of(separator));
        Effect effect = Effect.NONE.dropping(name -> !keep && from.contains(name));
        for (String part : into) {
            effect = effect.setting(part, from);
        }
        return effect;
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        int index = input.indexOf(column);
        List<Field> fields = input.fields();
        String literal = workspace.literal(separator);
        String parts = "string_split(%s, %s)".formatted(fields.get(index).sql(), literal);
        int last = into.size();
        for (int part = 1; part <= last; part++) {
            String value = part < last
                    ? "%s[%s]".formatted(parts, part)
                    : "list_aggregate(%s[%s:], 'string_agg', %s)".formatted(parts, part, literal);
            fields.add(index + part, Field.text(workspace.fill(into.get(part - 1)), value));
        }
        if (!keep) {
            fields.remove(index);
        }
        return input.select(fields);
    }
}
