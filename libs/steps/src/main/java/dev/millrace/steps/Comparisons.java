package dev.millrace.steps;

import static java.util.stream.Collectors.joining;

import dev.millrace.sql.duckdb.DuckSql;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Turns a filter's comparisons into SQL. */
final class Comparisons {
    private final Relation input;
    private final Workspace workspace;
    private final Survey survey;

    Comparisons(Relation input, Workspace workspace) {
        this.input = input;
        this.workspace = workspace;
        survey = new Survey(input, workspace);
    }

    /** Leaves {@code not} to the caller. */
    String sql(Comparison comparison) {
        Field field = input.field(comparison.column());
        if (comparison.blank() != null) {
            return "(%s) = %s".formatted(field.blank(), comparison.blank());
        }
        return switch (comparison.type()) {
            case TEXT -> ofText(comparison, field);
            case NUMBER -> ofNumbers(comparison, field);
            case DATE -> ofDates(comparison, field);
        };
    }

    private String ofText(Comparison comparison, Field field) {
        String cell = comparison.trim() ? "trim(%s)".formatted(field.sql()) : field.sql();
        if (comparison.matches() != null) {
            return Regex.of(comparison.matches(), comparison.ignoreCase(), workspace)
                    .foundIn(cell);
        }
        UnaryOperator<String> folded = text -> comparison.ignoreCase() ? "lower(%s)".formatted(text) : text;
        return test(
                comparison,
                folded.apply(cell),
                comparison.operands().stream().map(workspace::literal).map(folded));
    }

    private String ofNumbers(Comparison comparison, Field field) {
        List<BigDecimal> operands = comparison.operands().stream()
                .map(operand -> number(operand, field))
                .toList();
        NumberColumn numbers = new NumberColumn(field, survey);
        String cell = numbers.cast(field.sql(), operands);
        return test(
                comparison,
                cell,
                operands.stream().map(operand -> numbers.cast(DuckSql.literal(operand.toPlainString()), operands)));
    }

    private String ofDates(Comparison comparison, Field field) {
        DateColumn dates = new DateColumn(field, comparison.format(), survey);
        return test(
                comparison,
                dates.value(),
                comparison.operands().stream().map(operand -> dates.operand(operand, workspace)));
    }

    private BigDecimal number(String template, Field field) {
        try {
            return new BigDecimal(workspace.fill(template).strip());
        } catch (NumberFormatException e) {
            throw StepError.NOT_A_NUMBER.because(
                    "column '%s' is compared with '%s', which is not a number; write it as -1234.5"
                            .formatted(field.name(), template));
        }
    }

    private static String test(Comparison comparison, String cell, Stream<String> operands) {
        String form =
                switch (comparison.operator()) {
                    case EQUALS -> "%s = %s";
                    // DuckDB turns a long IN into a join, which need not keep the rows' order.
                    case ONE_OF -> "list_contains([%2$s], %1$s)";
                    case LESS_THAN -> "%s < %s";
                    case AT_MOST -> "%s <= %s";
                    case GREATER_THAN -> "%s > %s";
                    case AT_LEAST -> "%s >= %s";
                    case CONTAINS -> "contains(%s, %s)";
                    case STARTS_WITH -> "prefix(%s, %s)";
                    case ENDS_WITH -> "suffix(%s, %s)";
                    case MATCHES, BLANK ->
                        throw new IllegalArgumentException(comparison.operator() + " compares with no value");
                };
        return form.formatted(cell, operands.collect(joining(", ")));
    }
}
