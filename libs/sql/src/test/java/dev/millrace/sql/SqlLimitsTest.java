package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.model.failure.Failure;
import dev.millrace.sql.rule.Rule;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SqlLimitsTest {
    static Stream<Arguments> tooLarge() {
        return Stream.of(
                arguments("500000 characters", "a IN (" + "1, ".repeat(350_000) + "1)"),
                arguments("20000 names and keywords", "a" + " OR a".repeat(10_000)),
                arguments("1000 of UNION", "a IN (SELECT 1" + " UNION SELECT 1".repeat(1_001) + ")"),
                arguments("200 levels of CASE", "CASE WHEN a THEN ".repeat(201) + 1 + " END".repeat(201)),
                arguments(
                        "4 levels of WITH RECURSIVE",
                        "(WITH RECURSIVE r AS ".repeat(5) + "(SELECT 1)" + " SELECT * FROM r)".repeat(5)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("tooLarge")
    void queriesFiltersAndRulesAreRefusedPastALimit(String limit, String expression) {
        assertRefused(() -> SelectStatement.parse("SELECT " + expression, SqlDialect.POSTGRES), limit);
        assertRefused(() -> Expression.parse(expression, SqlDialect.MYSQL), limit);
        assertRefused(() -> Rule.parse("b = " + expression), limit);
    }

    @Test
    void whatStandsSideBySideIsNotNested() {
        String item = "CASE WHEN a THEN (WITH RECURSIVE r AS (SELECT 1) SELECT * FROM r) END, ";

        assertThatCode(() -> SelectStatement.parse(
                        "SELECT " + item.repeat(300) + "a IN (" + "1, ".repeat(100_000) + "1)", SqlDialect.DUCKDB))
                .doesNotThrowAnyException();
    }

    private static void assertRefused(Runnable parse, String limit) {
        assertThatThrownBy(parse::run)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(SqlError.SQL_TOO_LARGE))
                .hasMessageContainingAll("Line 1, column ", limit);
    }
}
