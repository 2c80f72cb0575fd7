package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testing.TestFtp;
import dev.millrace.testing.TestReceiver;
import dev.millrace.testing.TestS3;
import dev.millrace.testing.TestSftp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of connection is made in its form, tested, saved again with its secret unseen, and then takes a delivery. */
class ConsoleConnectionsTest extends AuthoringTest {
    private static final String ROWS = "a\n1\n";

    @TempDir
    Path served;

    @Test
    void s3() {
        begin("S3");
        fill("/endpoint", TestS3.endpoint());
        fill("/bucket", TestS3.newBucket());
        fill("/accessKey", TestS3.ACCESS_KEY);
        fill("/secretKey", "not-the-key");
        press("Test");
        expect(main()).containsText("The test failed.");
        fill("/secretKey", TestS3.SECRET_KEY);
        deliver(TestS3.SECRET_KEY);

        apply(
                "{kind: Subscription, name: '${NAME}_back', extract: [{file: out/rows.csv, connection: '${NAME}', as: back}], publish: {to: [{connection: files}]}}");
        assertThat(file(run(name + "_back"), "back.csv")).isEqualTo(ROWS);
    }

    @Test
    void sftpLearnsItsHostKey() throws IOException {
        try (TestSftp server = new TestSftp(served, false)) {
            begin("SFTP");
            logIn(server.port(), TestSftp.USER, TestSftp.PASSWORD);
            fill("/hostKey", "unknown");
            press("Test");
            screenshot("sftp-host-key");
            assertThat(server.passwordsSeen()).isZero();
            fill("/hostKey", page.locator("[data-answer] code").textContent());
            deliver(TestSftp.PASSWORD);

            assertThat(served.resolve("out/rows.csv")).hasContent(ROWS);
        }
    }

    @Test
    void ftpWithTls() throws Exception {
        try (TestFtp server = new TestFtp(served, TestFtp.Tls.EXPLICIT)) {
            begin("FTP");
            logIn(server.port(), TestFtp.USER, TestFtp.PASSWORD);
            press("Test");
            expect(main()).containsText("The test failed.");
            screenshot("ftp-untrusted");
            add("", "Certificate");
            fill("/certificate", TestFtp.CERTIFICATE);
            deliver(TestFtp.PASSWORD);

            assertThat(served.resolve("out/rows.csv")).hasContent(ROWS);
        }
    }

    @Test
    void ftpsUsualPortFollowsItsTls() {
        apply("{kind: Connection, name: '${NAME}', type: ftp, host: 127.0.0.1, user: partner}");
        page.navigate("/edit/connections/" + name);
        choose("/tls", "Implicit");
        expect(input("/port")).hasAttribute("placeholder", "990");
        save();

        assertThat(stored("connections", name).path("port").asInt()).isEqualTo(990);
    }

    @Test
    void httpWithTwoSecretHeaders() throws IOException {
        try (TestReceiver server = new TestReceiver()) {
            begin("HTTP");
            fill("/url", server.url());
            for (String header : List.of("X-Key", "X-Tenant")) {
                add("/headers");
                fill("/headers/~key", header);
                fill("/headers/", "secret-of-" + header);
            }
            screenshot("http-headers");
            deliver("secret-of-");

            TestReceiver.Call call = server.calls().get(server.calls().size() - 1);
            assertThat(call.line()).isEqualTo("POST /out");
            assertThat(call.body()).isEqualTo(ROWS);
            assertThat(call.header("X-Key")).isEqualTo("secret-of-X-Key");
            assertThat(call.header("X-Tenant")).isEqualTo("secret-of-X-Tenant");
        }
    }

    private void begin(String type) {
        page.navigate("/new/connections");
        click(type);
        fill("/name", name);
    }

    private void logIn(int port, String user, String password) {
        fill("/host", "127.0.0.1");
        fill("/port", Integer.toString(port));
        fill("/user", user);
        fill("/password", password);
    }

    private void deliver(String secret) {
        press("Test");
        expect(main()).containsText("It works.");
        save();
        assertThat(page.content()).doesNotContain(secret);
        fill("/title", "Partner");
        save();

        upload(name + ".csv", ROWS);
        apply(
                "{kind: Subscription, name: '${NAME}', extract: [{file: '${NAME}.csv', as: rows}], publish: {to: [{connection: files}]}}");
        page.navigate("/edit/subscriptions/" + name);
        choose("/publish/to/0/connection", name);
        fill("/publish/to/0/path", "out");
        save();
        startJob();
    }
}
