package dev.millrace.transform.h2;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.ExpressionList;
import org.h2.expression.ExpressionVisitor;
import org.h2.expression.condition.Comparison;
import org.h2.expression.condition.ConditionAndOr;
import org.h2.expression.condition.ConditionAndOrN;
import org.h2.expression.condition.ConditionInQuery;
import org.h2.table.TableFilter;
import org.h2.util.HasSQL;
import org.h2.util.JSR310Utils;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A condition that every row of a table in a query has to meet. H2 itself can search only by a bare column, but the
 * columns of a dataset are text, so joins are often on a CAST.
 *
 * @param key made of the table's columns alone
 * @param probe what the key must equal
 * @param type the one in which H2 compares the two
 */
record Equality(Expression key, Expression probe, TypeInfo type, boolean matchesNull) {
    /** The equalities that {@code condition} imposes on {@code table}, whatever else it says. */
    static Stream<Equality> in(@Nullable Expression condition, TableFilter table) {
        boolean junction = condition instanceof ConditionAndOr || condition instanceof ConditionAndOrN;
        if (condition != null && junction && hasOperator(condition, "AND")) {
            return operands(condition).flatMap(operand -> in(operand, table));
        }
        if (condition instanceof Comparison) {
            boolean matchesNull = hasOperator(condition, "IS NOT DISTINCT FROM");
            if (matchesNull || hasOperator(condition, "=")) {
                return between(condition.getSubexpression(0), condition.getSubexpression(1), matchesNull, table);
            }
        }
        return Stream.empty();
    }

    /** Whether the probe has a value before any of these tables is read. */
    boolean isKnownBefore(List<TableFilter> tables) {
        return tables.stream()
                .allMatch(table -> probe.isEverything(ExpressionVisitor.getNotFromResolverVisitor(table)));
    }

    /** Values that H2 holds equal hash alike. */
    int hash(Value value, SessionLocal session) {
        Value typed = value.convertTo(type, session);
        return switch (typed.getValueType()) {
            case Value.NUMERIC -> typed.getBigDecimal().stripTrailingZeros().hashCode();
            case Value.TIMESTAMP_TZ ->
                JSR310Utils.valueToInstant(typed, session).hashCode();
            default -> typed.hashCode();
        };
    }

    private static Stream<Equality> between(Expression left, Expression right, boolean matchesNull, TableFilter table) {
        if (left instanceof ExpressionList
                && right instanceof ExpressionList
                && left.getType().getValueType() == Value.ROW) {
            return IntStream.range(0, Math.min(left.getSubexpressionCount(), right.getSubexpressionCount()))
                    .boxed()
                    .flatMap(at -> between(left.getSubexpression(at), right.getSubexpression(at), matchesNull, table));
        }
        return Stream.concat(of(left, right, matchesNull, table), of(right, left, matchesNull, table));
    }

    private static Stream<Equality> of(Expression key, Expression probe, boolean matchesNull, TableFilter table) {
        if (key.isConstant()
                || !readsOnly(table, key)
                || !isHashable(key.getType())
                || !isDeterministic(key)
                || !isDeterministic(probe)) {
            return Stream.empty();
        }
        TypeInfo type = TypeInfo.getHigherType(key.getType(), probe.getType());
        return isHashable(type) ? Stream.of(new Equality(key, probe, type, matchesNull)) : Stream.empty();
    }

    private static boolean readsOnly(TableFilter table, Expression expression) {
        if (expression instanceof ExpressionColumn column) {
            return column.getTableFilter() == table;
        }
        // The operands of an IN leave out its subquery.
        return expression.isConstant()
                || (expression.getSubexpressionCount() > 0
                        && !(expression instanceof ConditionInQuery)
                        && operands(expression).allMatch(operand -> readsOnly(table, operand)));
    }

    private static boolean isHashable(TypeInfo type) {
        return switch (type.getValueType()) {
            case Value.VARCHAR,
                    Value.BOOLEAN,
                    Value.UUID,
                    Value.DATE,
                    Value.TIME,
                    Value.TIMESTAMP,
                    Value.TIMESTAMP_TZ -> true;
            default -> DataType.isNumericType(type.getValueType());
        };
    }

    private static boolean isDeterministic(Expression expression) {
        return expression.isEverything(ExpressionVisitor.DETERMINISTIC_VISITOR);
    }

    private static Stream<Expression> operands(Expression expression) {
        return IntStream.range(0, expression.getSubexpressionCount()).mapToObj(expression::getSubexpression);
    }

    /** H2 keeps a condition's operator private, but writes it after the first operand. */
    private static boolean hasOperator(Expression condition, String operator) {
        int flags = HasSQL.DEFAULT_SQL_FLAGS;
        int first = condition
                .getSubexpression(0)
                .getSQL(flags, Expression.AUTO_PARENTHESES)
                .length();
        return condition
                .getSQL(flags, Expression.WITHOUT_PARENTHESES)
                .substring(first)
                .stripLeading()
                .startsWith(operator + " ");
    }
}
