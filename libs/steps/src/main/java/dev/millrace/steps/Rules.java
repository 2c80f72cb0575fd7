package dev.millrace.steps;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.Advice;
import dev.millrace.sql.Expression;
import dev.millrace.sql.duckdb.DuckErrors;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.sql.flow.Terms;
import dev.millrace.sql.rank.TextRanking;
import dev.millrace.sql.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sets columns, one rule after another. Each is written {@code column = expression}. */
public record Rules(@JsonValue List<String> rules) implements SqlOperation {
    public Rules {
        if (rules == null || rules.isEmpty()) {
            throw invalid(
                    "", "MISSING_FIELD", "List at least one rule, as in \"total = CAST(price AS DECIMAL(9,2)) * 2\"");
        }
        rules = listOf(rules);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Rules read(List<JsonNode> items) {
        for (int index = 0; index < items.size(); index++) {
            if (!items.get(index).isTextual()) {
                throw invalid(
                        "[" + index + "]",
                        "INVALID_VALUE",
                        "A rule is text; put the whole rule in quotes, or YAML takes the ': ' in it for a mapping");
            }
        }
        return new Rules(items.stream().map(JsonNode::textValue).toList());
    }

    @Override
    public List<String> tablesRead() {
        return rules.stream()
                .flatMap(rule -> Rule.parse(rule).tables().stream())
                .distinct()
                .toList();
    }

    @Override
    public Effect effect() {
        Effect effect = Effect.NONE;
        for (String text : rules) {
            Rule rule = Rule.parse(text);
            for (Expression expression : rule.expressions()) {
                effect = effect.setting(rule.column(), Terms.names(expression.nodes()));
                if (Terms.hasWindow(expression.nodes())) {
                    effect = effect.with(Effect.Total.PLAIN);
                }
            }
        }
        return effect;
    }

    @Override
    public Relation apply(Relation input, Workspace workspace) {
        List<Rule> parsed = rules.stream().map(Rule::parse).toList();
        Run run = new Run(
                workspace.stored(input), table -> workspace.lookupTable(table, columnsUsed(parsed, table)), workspace);
        for (int index = 0; index < rules.size(); index++) {
            Rule rule = parsed.get(index);
            try {
                run.set(rule);
            } catch (Failure failure) {
                throw run.explain("rule %s, for '%s': ".formatted(index + 1, rule.column()), rule, failure);
            }
        }
        return run.current().select(run.fields);
    }

    /** By any of the rules, so that they share one copy of the table. */
    private static Set<String> columnsUsed(List<Rule> parsed, String table) {
        return parsed.stream()
                .flatMap(rule -> rule.lookups().stream())
                .filter(lookup -> lookup.table().equals(table))
                .flatMap(lookup -> lookup.columns().stream())
                .collect(Collectors.toSet());
    }

    /**
     * Each rule's values go into a narrow table in the rows' order, which is set beside the input by position. So a rule
     * costs only the columns that it uses.
     */
    private static final class Run {
        private static final Pattern MISSING_COLUMN =
                Pattern.compile("Binder Error: Referenced column \"(.*?)\" (was )?not found");

        private final Workspace workspace;
        private final Relation input;
        private final Function<String, Relation> lookupTables;
        private final List<Field> fields = new ArrayList<>();
        private String tables;

        private Run(Relation input, Function<String, Relation> lookupTables, Workspace workspace) {
            this.lookupTables = lookupTables;
            this.workspace = workspace;
            this.input = input;
            tables = input.source();
            input.fields().forEach(field -> fields.add(new Field(field.column(), input.source() + "." + field.sql())));
        }

        private void set(Rule rule) {
            List<Column> columns = fields.stream().map(Field::column).toList();
            rule.expressions().forEach(expression -> TextRanking.check(expression, columns));
            String select = workspace
                    .duck()
                    .exact(RuleQuery.of(rule, input.source() + ".rowid", fields, tables, lookupTables, workspace));
            List<List<@Nullable String>> described = workspace.rows("DESCRIBE " + select);
            if (described.size() != 2) {
                throw StepError.INVALID_STEP.because("it gives several columns; write one rule for each");
            }
            String text = DuckSql.text("value", requireNonNull(described.get(1).get(1)));
            Relation values = workspace.store(
                    List.of(new Field(new Column("place", "bigint"), "place"), Field.text("value", text)),
                    "(%s) AS computed(place, value)".formatted(select),
                    "ORDER BY place");
            if (values.rows() != input.rows()
                    || new Survey(values, workspace).count("c0 <> rowid").get() > 0) {
                throw StepError.INVALID_STEP.because(
                        "it doesn't give one value for each row; use a query to add or drop rows");
            }

            String type = workspace.duck().describe(select).get(1).type();
            boolean numbersAsText = type.equals("text") && TextRanking.check(rule.value(), columns);
            Field field =
                    new Field(new Column(rule.column(), type, numbersAsText ? true : null), values.source() + ".c1");
            current()
                    .find(rule.column())
                    .ifPresentOrElse(
                            index -> fields.set(
                                    index, field.named(fields.get(index).name())),
                            () -> fields.add(field));
            tables += " POSITIONAL JOIN " + values.source();
        }

        private Relation current() {
            return new Relation(tables, Field.columns(fields), input.rows(), 0);
        }

        /** DuckDB tells what is wrong only in words, and would suggest the query's own helper columns. */
        private Failure explain(String place, Rule rule, Failure failure) {
            Matcher missing = MISSING_COLUMN.matcher(failure.getMessage());
            Failure clear = holdsSecrets(rule) && workspace.duck().refused(failure)
                    ? DuckErrors.withoutValues(failure)
                    : failure;
            if (missing.lookingAt()) {
                clear = current().unknown("'" + missing.group(1) + "'");
            } else if (failure.getMessage().contains(RuleQuery.PLACE + " must appear in the GROUP BY")) {
                clear = StepError.INVALID_STEP.because(
                        "an aggregate gives one value for all rows; add OVER () to put it in each, or use a query");
            }
            String advice = missing.lookingAt() || workspace.duck().refused(clear)
                    ? advice(rule).on(failure.getMessage())
                    : "";
            return new Failure(clear.code(), place + clear.getMessage() + advice, clear);
        }

        private boolean holdsSecrets(Rule rule) {
            Parameters parameters = workspace.parameters();
            return rule.expressions().stream()
                    .anyMatch(expression ->
                            !expression.render(parameters).equals(expression.render(parameters.masked())));
        }

        private Advice advice(Rule rule) {
            return new Advice(
                    rule.expressions().stream()
                            .flatMap(expression -> expression.nodes().stream())
                            .toList(),
                    fields.stream().map(Field::name).toList(),
                    workspace.parameters());
        }
    }
}
