package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random texts from fixed seeds, made of the pieces that scanners get wrong. */
class LexerPropertyTest {
    private static final List<String> PIECES = List.of(
            "'",
            "''",
            "\"",
            "`",
            "\\",
            "E'",
            "$$",
            "$a$",
            "--",
            "//",
            "#",
            "/*",
            "*/",
            "\n",
            "\r",
            " ",
            "\u00a0",
            ";",
            "(",
            ")",
            "[",
            "]",
            "{{p}}",
            "{{",
            "}}",
            ",",
            ".",
            "*",
            ":",
            "::",
            "=",
            "1",
            "1e",
            "a",
            "É",
            "😀",
            " select ",
            " from ",
            " with ",
            " as ",
            " join ",
            " distinct on ",
            " table ",
            " cast",
            "()");

    static String randomText(Random random, int maxPieces) {
        return random.ints(random.nextInt(maxPieces + 1), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @EnumSource
    void anyValueIsOneLiteralAndAnyNameOneIdentifier(SqlDialect dialect) {
        Random random = new Random(1);
        for (int i = 0; i < 3_000; i++) {
            String text = randomText(random, 8);

            assertThat(Lexer.tokens(dialect.literal(text), dialect))
                    .as(text)
                    .singleElement()
                    .matches(Token::isString);
            assertThat(Lexer.tokens(dialect.identifier(text), dialect))
                    .extracting(Token::name)
                    .containsExactly(text);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anyTextIsEitherRefusedOrStaysInsideItsBrackets(SqlDialect dialect) {
        Random random = new Random(2);
        int accepted = 0;
        for (int i = 0; i < 20_000; i++) {
            String sql = (random.nextBoolean() ? "SELECT " : "WITH ") + randomText(random, 8);
            Optional<String> rendered = analyse(sql, dialect, Parameters.NONE.with("p", randomText(random, 4)));
            if (rendered.isPresent()) {
                accepted++;
                assertThat(Brackets.nest("(" + rendered.get() + ")", dialect))
                        .as(sql)
                        .singleElement()
                        .isInstanceOf(Group.class);
                assertThat(Lexer.tokens(rendered.get(), dialect)).as(sql).noneMatch(token -> token.is(";"));
            }
        }
        assertThat(accepted).isGreaterThan(3_000);
    }

    /** Any exception but a failure with a code escapes, and fails the test. */
    private static Optional<String> analyse(String sql, SqlDialect dialect, Parameters parameters) {
        try {
            SelectStatement statement = SelectStatement.parse(sql, dialect);
            statement.tables().forEach(statement::columnsUsed);
            statement.headers(List.of("a", "b"), List.of("A"));
            statement.requireNoLimit();
            statement.requireDistinctColumns();
            return Optional.of(statement.render(new KnownColumns(List.of(new Column("É", "date"))), parameters));
        } catch (Failure refused) {
            return Optional.empty();
        }
    }
}
