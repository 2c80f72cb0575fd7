package dev.millrace.config.definition;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.definition.Definition;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Secret;
import dev.millrace.testing.Requests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeptS3SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            accessKey: a                      | key token
            accessKey: a, secretKey: new      | new
            accessKey: a, sessionToken: later | key later
            identity: worker                  | ''
            """)
    void aTokenGoesWithItsKey(String given, String secrets) {
        assertThat(Json.secretsIn(saved(given)).stream()
                        .map(Secret::reveal)
                        .sorted()
                        .collect(joining(" ")))
                .isEqualTo(secrets);
    }

    @Test
    void storedKeysAreNotUsedAtANewTokenService() {
        assertThatThrownBy(() -> saved("accessKey: a, roleArn: r, stsEndpoint: 'http://127.0.0.1:2'"))
                .hasMessageContaining("address has changed");
    }

    private static Definition saved(String login) {
        return KeptSecrets.merge(lake(login), lake("accessKey: a, secretKey: key, sessionToken: token"));
    }

    private static Definition lake(String login) {
        return Requests.definition(
                "{kind: Connection, name: lake, type: s3, endpoint: 'http://127.0.0.1:1', bucket: lake, %s}"
                        .formatted(login),
                Definition.class);
    }
}
