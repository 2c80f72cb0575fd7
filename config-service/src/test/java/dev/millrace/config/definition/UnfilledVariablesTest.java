package dev.millrace.config.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Secret;
import dev.millrace.testing.Requests;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnfilledVariablesTest {
    private static Definition read(String fields) {
        return Requests.definition("{name: a, %s}".formatted(fields), Definition.class);
    }

    private static Definition withPassword(String password) {
        return read("kind: Connection, type: postgres, url: 'jdbc:postgresql://db/a', user: u, password: '%s'"
                .formatted(password));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            kind: Connection, type: postgres, url: 'jdbc:postgresql://db/a', user: u, password: '${HIDDEN}'    | password
            kind: Connection, type: postgres, url: 'jdbc:postgresql://db/a', user: u, password: '${HIDDEN:-x}' | password
            kind: Connection, type: postgres, url: 'jdbc:postgresql://db/a', user: u, password: '${db.HIDDEN}' | password
            kind: Connection, type: mysql, url: 'jdbc:mysql://db/a', user: '${HIDDEN}'                         | user
            kind: Connection, type: http, url: 'https://a.example', headers: {Key: 'Bearer ${HIDDEN}'}         | headers.Key
            kind: Subscription, parameters: [{name: p, type: string}, {name: k, type: encrypted, value: '${HIDDEN}'}] | parameters[1].value
            """)
    void aVariableInALoginIsRefusedAtItsPlace(String fields, String path) {
        assertThatThrownBy(() -> UnfilledVariables.resolve(read(fields), Optional.of(withPassword("works"))))
                .hasMessageNotContaining("HIDDEN")
                .isInstanceOfSatisfying(
                        InvalidDefinition.class,
                        refusal -> assertThat(refusal.problems())
                                .extracting(Problem::path, Problem::code)
                                .containsExactly(tuple(path, "UNFILLED_VARIABLE")));
    }

    @ParameterizedTest
    @CsvSource({"a$${B}c, a${B}c", "$$${B}, $${B}", "pa$$word, pa$$word", "${1}, ${1}"})
    void anEscapeGivesTheTextItself(String given, String password) {
        assertThat(Json.secretsIn(UnfilledVariables.resolve(withPassword(given), Optional.empty())))
                .containsExactly(new Secret(password));
    }

    @ParameterizedTest
    @ValueSource(strings = {"${A}", "$${A}", "${A:-${B}}", "${a.b}"})
    void whatIsStoredCanBeSentAgainCopiedAndRestored(String password) {
        Definition stored = withPassword(password);

        assertThat(UnfilledVariables.resolve(stored, Optional.of(stored))).isEqualTo(stored);
        assertThat(UnfilledVariables.resolve(UnfilledVariables.escape(stored), Optional.empty()))
                .isEqualTo(stored);
    }

    @Test
    void otherTextsAreLeftAlone() {
        Definition query = read(
                "kind: Query, sql: 'SELECT $${a}$$, ''${B}''', description: '${C}', parameters: [{name: p, type: string, value: '${D}'}], output: {file: a}");

        assertThat(UnfilledVariables.resolve(query, Optional.empty())).isEqualTo(query);
    }
}
