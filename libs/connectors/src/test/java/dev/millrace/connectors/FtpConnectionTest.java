package dev.millrace.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.connectors.remote.RemoteError;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.json.Json;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.StoreError;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestFtp;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FtpConnectionTest extends FileConnectionContract {
    private static final String PASSWORD = "password: " + TestFtp.PASSWORD;

    @AutoClose
    TestFtp server;

    @Override
    FileConnection emptyConnection() throws Exception {
        server = new TestFtp(temporary.resolve("served"), TestFtp.Tls.EXPLICIT);
        return server.connection("partner");
    }

    @Test
    void aCertificateThatIsNotKnownIsRefused() {
        assertThat(codeOfUsing(with(server, PASSWORD))).isEqualTo(RemoteError.CERTIFICATE_NOT_TRUSTED);
    }

    @Test
    void aWrongPasswordIsFinalAndAClosedPortIsAnOutage() {
        assertThat(codeOfUsing(with(server, "password: wrong, certificate: " + Json.PUBLIC.write(TestFtp.CERTIFICATE))))
                .isEqualTo(RemoteError.LOGIN_REFUSED);

        server.close();
        assertThat(codeOfUsing(connection).fault()).isEqualTo(Fault.OUTSIDE);
    }

    @Test
    void itGoesWithoutTlsOnlyWhenToldTo() throws Exception {
        try (TestFtp plain = new TestFtp(temporary.resolve("plain"), TestFtp.Tls.NONE)) {
            assertThat(codeOfUsing(with(plain, PASSWORD))).isEqualTo(RemoteError.NO_COMMON_PROTOCOL);
            for (String off : List.of("none", "false")) {
                assertThat(connectors
                                .test(with(plain, PASSWORD + ", tls: " + off))
                                .message())
                        .startsWith("Connected");
            }
        }
    }

    @Test
    void itSpeaksImplicitTls() throws Exception {
        try (TestFtp implicit = new TestFtp(temporary.resolve("implicit"), TestFtp.Tls.IMPLICIT);
                ObjectStore store = connectors.open(implicit.connection("partner"))) {
            store.write("a.csv", out -> out.write('x'));
        }
        assertThat(temporary.resolve("implicit/a.csv")).hasContent("x");
    }

    @Test
    void itLogsInAgainAfterTheServerHasHungUp() {
        save("a.csv", "x");
        server.hangUpOnEveryone();

        // A session is probed only after a second of idleness (FtpSession.CHECK_AFTER).
        await().pollDelay(Duration.ofMillis(1100))
                .until(() -> files.stat("a.csv").isPresent());
    }

    @Test
    void aFolderThatMayNotBeEnteredIsNotEmpty() {
        save("in/closed/a.csv", "x");
        server.refuse("CWD /in/closed");

        assertThat(codeOf(() -> files.list("in/closed"))).isEqualTo(StoreError.ACCESS_DENIED);
        assertThat(codeOf(() -> files.stat("in/closed/a.csv"))).isEqualTo(StoreError.ACCESS_DENIED);
        assertThat(codeOf(() -> files.walk("in"))).isEqualTo(StoreError.ACCESS_DENIED);
        assertThat(files.list("in/missing/too")).isEmpty();
    }

    private static FtpConnection with(TestFtp server, String fields) {
        return Requests.definition(
                "{kind: Connection, name: partner, type: ftp, host: 127.0.0.1, port: %s, user: %s, %s}"
                        .formatted(server.port(), TestFtp.USER, fields),
                FtpConnection.class);
    }
}
