package dev.millrace.config.definition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.secret.Redactor;
import dev.millrace.testing.Requests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactorTest {
    private static Redactor of(String password, String parameter) {
        return Redactor.of(Requests.of("""
                {kind: Connection, name: shop, type: postgres, url: 'jdbc:postgresql://db/sales', user: postgres, password: '%s'}
                ---
                {kind: Subscription, name: s, extract: [{table: t, connection: shop}], parameters: [{name: p, type: encrypted, value: '%s'}]}
                """.formatted(password, parameter)).plan());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pass          | password authentication failed  | password authentication failed
            a             | The table has no column_a       | The table has no column_a
            ger           | Schlüssel für Bürger            | Schlüssel für Bürger
            rger          | Schlüssel für Bürger            | Schlüssel für Bürger
            postgres      | failed for user "postgres"      | failed for user "postgres"
            sales         | database "sales" does not exist | database "sales" does not exist
            pass          | wrong password 'pass', pass!    | wrong password '***', ***!
            p@ss          | login=me%3Ap%40ss&x             | login=me%3A***&x
            Bearer t0ken  | t0ken has expired               | *** has expired
            correct-horse | xcorrect-horsey                 | x***y
            """)
    void aPasswordIsHiddenWhereThatDoesNotGiveItAway(String password, String text, String shown) {
        assertThat(of(password, "unrelated").clean(text)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            4711     | invalid integer: "id4711x" | invalid integer: "***"
            val      | an invalid date            | an *** date
            a-b      | xa-by a-b                  | *** ***
            postgres | no row for postgres        | no row for ***
            """)
    void aShortParameterGoesWithTheWordThatHoldsIt(String parameter, String text, String shown) {
        assertThat(of("unrelated", parameter).clean(text)).isEqualTo(shown);
    }

    @Test
    void aShortSecretInsideALongOneLeavesNothingOfEither() {
        assertThat(of("correct-horse-battery", "or").clean("bad correct-horse-battery"))
                .isEqualTo("bad ***");
    }

    @Test
    void whatAnErrorHasCutFromALongSecretIsHiddenToo() {
        String token = "eyJhbGciOi/JIUzI1NiJ9+c2VjcmV0LXRva2Vu=7f3a9c";
        Redactor redactor = of("UzI", token);

        assertThat(redactor.clean("near 'x '" + token.substring(0, 30) + "' at line 1"))
                .isEqualTo("near 'x '***' at line 1");
        assertThat(redactor.clean("(bad /echo?k=eyJhbGciOi%2FJIUzI1NiJ9%2Bc2)")).isEqualTo("(bad /echo?k=***)");
        assertThat(redactor.clean("..." + token.substring(20))).isEqualTo("...***");
    }

    @Test
    void aPieceThatTheDefinitionsShowIsNotMarkedAsPartOfASecret() {
        assertThat(of("my-postgresql://db-1", "unrelated").clean("jdbc:postgresql://db/sales"))
                .isEqualTo("jdbc:postgresql://db/sales");
    }

    @Test
    void aQuotedValueMayBeOneHugeWord() {
        String word = "x".repeat(1_000_000);

        assertThat(of("pass", "4711").clean(word + " " + word + "4711")).isEqualTo(word + " ***");
    }
}
