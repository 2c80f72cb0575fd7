package dev.millrace.config.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.definition.Definition;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Keyring;
import dev.millrace.model.secret.Redactor;
import dev.millrace.model.secret.Secret;
import dev.millrace.testing.Requests;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnreadableSecretTest {
    private static final String LOST_KEY = Keyring.newKey();
    private static final String NEW_KEY = Keyring.newKey();
    private static final Json BEFORE = Json.sealed(new Keyring(List.of(LOST_KEY)));
    private static final Json WITHOUT = Json.sealed(new Keyring(List.of(NEW_KEY)));
    private static final Json BOTH = Json.sealed(new Keyring(List.of(NEW_KEY, LOST_KEY)));
    private static final String HOOKS = "{kind: Connection, name: c, type: http, url: 'https://example.org', %s}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            kind: Connection, type: postgres, url: 'jdbc:postgresql://db/m', user: u, password: hidden | password
            kind: Connection, type: mysql, url: 'jdbc:mysql://db/m', user: u, password: hidden | password
            kind: Connection, type: ftp, host: h, user: u, password: hidden | password
            kind: Connection, type: sftp, host: h, user: u, hostKey: unknown, privateKey: hidden | privateKey
            kind: Connection, type: s3, bucket: lake, accessKey: a, secretKey: hidden | secretKey
            kind: Connection, type: http, url: 'https://example.org', headers: {X-Key: hidden} | headers.X-Key
            kind: Subscription, parameters: [{name: p, type: encrypted, value: hidden}] | parameters.p.value
            """)
    void aDefinitionOpensAndIsCopiedWithoutItsKeyAndIsWholeOnceTheKeyIsBack(String keys, String path) {
        Definition original = definition("{name: c, " + keys + "}");
        Definition opened = afterTheLoss(original);

        assertThat(Json.PUBLIC.write(opened)).isEqualTo(Json.PUBLIC.write(original));
        assertThat(Redactor.of(opened).clean("any text")).isEqualTo("any text");
        assertThatThrownBy(Json.secretsIn(opened).get(0)::reveal)
                .hasMessageStartingWith(
                        "No key in MILLRACE_KEYS opens the secret '%s' of 'c'; put the key".formatted(path));

        Definition copied = UnfilledVariables.resolve(UnfilledVariables.escape(opened), Optional.empty());
        assertThat(BOTH.read(WITHOUT.write(copied), original.kind().type())).isEqualTo(original);
    }

    @Test
    void aSaveReplacesTheSecretsThatItGivesAndKeepsTheOthersSealed() {
        Definition stored = afterTheLoss(definition(HOOKS.formatted("headers: {A: one, B: two}")));

        Definition saved = KeptSecrets.merge(definition(HOOKS.formatted("headers: {A: again, B: null}")), stored);

        assertThat(Json.unreadableIn(saved))
                .extracting(Secret.Unreadable::place)
                .containsExactly("'headers.B' of 'c'");
        assertThat(BOTH.read(WITHOUT.write(saved), saved.kind().type()))
                .isEqualTo(definition(HOOKS.formatted("headers: {A: again, B: two}")));
    }

    @Test
    void anUnreadableSecretNeverFollowsANewAddress() {
        Definition stored = afterTheLoss(definition(HOOKS.formatted("headers: {A: one}")));
        Definition moved = definition(HOOKS.replace(".org", ".net").formatted("title: Moved"));

        assertThatThrownBy(() -> KeptSecrets.merge(moved, stored)).hasMessageContaining("address has changed");
    }

    private static Definition afterTheLoss(Definition definition) {
        return WITHOUT.read(BEFORE.write(definition), definition.kind().type());
    }

    private static Definition definition(String yaml) {
        return Requests.definition(yaml, Definition.class);
    }
}
