package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.secret.Keyring;
import dev.millrace.testing.TestReceiver;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A stack with two keys, the second of which is on its way out. */
abstract class KeyRotationCases extends SystemTest {
    private final Keyring newKey;
    private final Keyring oldKey;

    KeyRotationCases(Stack stack, String newKey, String oldKey) {
        super(stack);
        this.newKey = new Keyring(List.of(newKey));
        this.oldKey = new Keyring(List.of(oldKey));
    }

    @Test
    void afterReencryptionTheOldKeyOpensNothing() throws Exception {
        ControlDatabase control = ControlDatabase.of(stack);
        source(ONE_ROW);
        try (TestReceiver busy = new TestReceiver()) {
            busy.answer(503, 503, 503, 503, 503, 503);
            apply("{kind: Connection, name: ${NAME}_hook, type: http, url: '%s'}".formatted(busy.url()));
            apply(EXPORT + "notify: [{webhook: {connection: ${NAME}_hook, path: /ended}}]");
            run(name);
            Route signingSecret = Route.to("connections", name + "_hook", "webhook-secret");
            JsonNode receiversCopy = api.get(signingSecret);
            control.reseal(newKey, oldKey);
            List<ControlDatabase.Sealed> before = control.openedBy(oldKey);
            assertThat(before)
                    .extracting(ControlDatabase.Sealed::table)
                    .contains("revision", "job", "notification", "webhook_secret");

            assertThat(millrace("reencrypt").succeeded()).contains("Only the first key is needed now");

            assertThat(control.openedBy(oldKey)).isEmpty();
            assertThat(api.get(signingSecret)).isEqualTo(receiversCopy);
            assertThat(control.openedBy(newKey))
                    .extracting(ControlDatabase.Sealed::secret)
                    .containsExactlyInAnyOrderElementsOf(
                            before.stream().map(ControlDatabase.Sealed::secret).toList());
            assertThat(api.post(Route.to("keys", "reencrypt"), Body.json(Map.of()))
                            .path("reencrypted")
                            .asInt(-1))
                    .isZero();
        }
    }

    @Test
    void reencryptionMovesTheSecretsThatItCanOpenAndKeepsTheOthers() throws Exception {
        Keyring lostKey = new Keyring(List.of(Keyring.newKey()));
        ControlDatabase control = ControlDatabase.of(stack);
        apply(
                "{kind: Connection, name: ${NAME}, type: http, url: 'http://127.0.0.1:1', headers: {A: ${NAME}_a, B: ${NAME}_b}}");
        control.reseal(newKey, lostKey, secret -> secret.reveal().equals(name + "_a"));
        control.reseal(newKey, oldKey, secret -> secret.reveal().equals(name + "_b"));
        try {
            CommandLine.Result result = millrace("reencrypt");

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).contains("No key opens");
            assertThat(control.openedBy(oldKey)).isEmpty();
            assertThat(control.openedBy(newKey))
                    .extracting(each -> each.secret().reveal())
                    .contains(name + "_b");
            assertThat(control.openedBy(lostKey))
                    .extracting(each -> each.secret().reveal())
                    .containsExactly(name + "_a");
        } finally {
            control.reseal(lostKey, newKey);
        }
    }
}
