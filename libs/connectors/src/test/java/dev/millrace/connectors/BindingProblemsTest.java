package dev.millrace.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millrace.model.definition.Documents;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.json.YamlText;
import org.junit.jupiter.api.Test;

class BindingProblemsTest {
    @Test
    void everyUnknownKeyAndMistypedValueOfAConnectionIsReported() {
        InvalidDefinition refusal =
                catchThrowableOfType(InvalidDefinition.class, () -> Documents.read(YamlText.document("""
                        kind: Connection
                        name: partner
                        type: ftp
                        host: example.org
                        port: many
                        tls: perhaps
                        usr: me
                        pasword: secret
                        """)));

        assertThat(refusal.problems())
                .extracting(problem -> problem.path() + " " + problem.code())
                .containsExactlyInAnyOrder(
                        "port INVALID_VALUE", "tls INVALID_VALUE", "usr UNKNOWN_KEY", "pasword UNKNOWN_KEY");
    }
}
