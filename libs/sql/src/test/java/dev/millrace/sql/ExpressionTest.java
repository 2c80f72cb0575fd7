package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a) OR (true",
                "a = 1; DROP TABLE t",
                "a = 1 UNION SELECT 1",
                "a ORDER BY b",
                "a, b",
                "a LIMIT 1",
                "a INTO OUTFILE 'x'"
            })
    void refusesMoreThanOneExpression(String text) {
        for (SqlDialect dialect : SqlDialect.values()) {
            assertThatThrownBy(() -> Expression.parse(text, dialect)).isInstanceOf(Failure.class);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a /*! ) OR (1 */",
                "a /*M! ) OR (1 */",
                "a --1) OR (1",
                "a /* /* */ ) OR (1 */",
                "'\\'') OR ('\\''",
                "a # \r(\n) OR (1 # \r)"
            })
    void readsCommentsAndStringsAsMysqlDoes(String text) {
        SelectStatementTest.assertFails(() -> Expression.parse(text, SqlDialect.MYSQL), SqlError.SQL_SYNTAX);
    }

    @Test
    void aLastCommentCannotSwallowTheClosingBracket() {
        Expression filter = Expression.parse(
                "id IN (SELECT a FROM t LIMIT 1) OR `x)` IS NOT DISTINCT FROM 2 # why", SqlDialect.MYSQL);

        assertThat(filter.render(Parameters.NONE))
                .isEqualTo("(id IN (SELECT a FROM t LIMIT 1) OR `x)` IS NOT DISTINCT FROM 2)");
    }

    @Test
    void bindsValuesInBothOfMysqlsQuotes() {
        Expression filter = Expression.parse("a IN ({{v}}, '%{{v}}', \"{{v}}\")", SqlDialect.MYSQL);

        assertThat(filter.render(Parameters.NONE.with("v", "\\'\""))).isEqualTo("""
                (a IN ( '\\\\''"' , '%\\\\''"', "\\\\'\"\"\"))""");
    }
}
