package dev.millrace.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.connectors.remote.RemoteError;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Inspection;
import dev.millrace.store.ObjectStore;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestSftp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.security.KeyPair;
import java.util.List;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyEncryptionContext;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SftpConnectionTest extends FileConnectionContract {
    private static final String PASSWORD = "password: " + TestSftp.PASSWORD;

    @AutoClose
    TestSftp server;

    @Override
    FileConnection emptyConnection() throws IOException {
        server = new TestSftp(temporary.resolve("served"), false);
        return server.connection("partner");
    }

    @Test
    void aServerWithAnotherKeyGetsNoPasswordAndItsKeyIsShown() {
        for (String hostKey : List.of("unknown", "SHA256:" + "A".repeat(43))) {
            SftpConnection wrong = with(hostKey, PASSWORD);
            Inspection answer = connectors.test(wrong);

            assertThat(answer.ok()).isFalse();
            assertThat(answer.hostKey()).isEqualTo(TestSftp.hostKey());
            assertThat(answer.message()).contains(KeyUtils.getFingerPrint(TestSftp.EC_KEY.getPublic()));
            assertThat(codeOfUsing(wrong)).isEqualTo(RemoteError.HOST_KEY_MISMATCH);
        }
        assertThat(server.passwordsSeen()).isZero();
    }

    @Test
    void anyOfTheServersKeysCanBePinnedInAnyUsualForm() {
        String rsa = PublicKeyEntry.toString(TestSftp.RSA_KEY.getPublic());
        for (String hostKey : List.of(
                rsa,
                "[files.example.org]:2222 " + rsa + " a comment",
                KeyUtils.getFingerPrint(TestSftp.RSA_KEY.getPublic()))) {
            assertThat(connectors.test(with(hostKey, PASSWORD)).message()).startsWith("Connected");
        }
    }

    @Test
    void aWrongPasswordIsFinalAndAClosedPortIsAnOutage() throws IOException {
        assertThat(codeOfUsing(with(TestSftp.hostKey(), "password: wrong"))).isEqualTo(RemoteError.LOGIN_REFUSED);

        server.close();
        assertThat(codeOfUsing(connection).fault()).isEqualTo(Fault.OUTSIDE);
    }

    @Test
    void logsInWithAnEncryptedEd25519Key() throws Exception {
        KeyPair key = KeyUtils.generateKeyPair("ssh-ed25519", 256);
        server.authorize(key.getPublic());
        OpenSSHKeyEncryptionContext encryption = new OpenSSHKeyEncryptionContext();
        encryption.setCipherType("256");
        encryption.setPassword("right");
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(key, "", encryption, text);
        String privateKey = "privateKey: " + Json.PUBLIC.write(text.toString(UTF_8));

        assertThat(connectors
                        .test(with(TestSftp.hostKey(), privateKey + ", passphrase: right"))
                        .message())
                .startsWith("Connected");
        for (String bad : List.of(privateKey, privateKey + ", passphrase: wrong", "privateKey: ~/.ssh/id_ed25519")) {
            assertThat(codeOfUsing(with(TestSftp.hostKey(), bad))).isEqualTo(RemoteError.BAD_PRIVATE_KEY);
        }
    }

    @Test
    void pathsLieInTheConnectionsFolder() {
        try (ObjectStore inner = connectors.open(with(TestSftp.hostKey(), PASSWORD + ", path: /upload/"))) {
            inner.write("in/a.csv", out -> out.write('x'));

            assertThat(inner.walk("")).extracting(ObjectStore.Entry::key).containsExactly("in/a.csv");
        }
        assertThat(temporary.resolve("served/upload/in/a.csv")).hasContent("x");
    }

    @Test
    void aTestFailsUntilTheConnectionsFolderExists() throws IOException {
        SftpConnection inner = with(TestSftp.hostKey(), PASSWORD + ", path: /upload");
        assertThat(connectors.test(inner).message()).contains("no folder '/upload/'");

        Files.createDirectories(temporary.resolve("served/upload"));
        assertThat(connectors.test(inner).ok()).isTrue();
    }

    @Test
    void itLogsInAgainAfterTheServerHasHungUp() {
        save("a.csv", "x");
        server.hangUpOnEveryone();

        await().ignoreException(Failure.class).until(() -> files.stat("a.csv").isPresent());
        assertThat(server.passwordsSeen()).isEqualTo(2);
    }

    private SftpConnection with(String hostKey, String fields) {
        return Requests.definition(
                "{kind: Connection, name: partner, type: sftp, host: 127.0.0.1, port: %s, user: %s, hostKey: '%s', %s}"
                        .formatted(server.port(), TestSftp.USER, hostKey, fields),
                SftpConnection.class);
    }
}
