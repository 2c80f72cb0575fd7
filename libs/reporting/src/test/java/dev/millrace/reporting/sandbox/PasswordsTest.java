package dev.millrace.reporting.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.testing.TestPostgres;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.util.PasswordUtil;

/** On a real server that logs all DDL. The refusal of a hash is played by a wrapper of the connection. */
class PasswordsTest {
    private final TestPostgres database = TestPostgres.newDatabase();
    private final String role = database.name() + "_login";
    private final String password = UUID.randomUUID().toString();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void thePasswordIsSetAndNotLogged(boolean takesHashes) throws SQLException {
        database.execute("CREATE ROLE " + role);
        try (Connection owner = database.connect()) {
            Slot.execute(owner, "SET log_statement = ddl");

            Passwords.set(takesHashes ? owner : refusingHashes(owner), role, password);

            assertThat(owner.getAutoCommit()).isTrue();
        }

        String stored = database.column("SELECT rolpassword FROM pg_authid WHERE rolname = '%s'".formatted(role))
                .get(0);
        String[] parts = stored.split("[$:]");
        assertThat(PasswordUtil.encodeScramSha256(
                        password.toCharArray(),
                        Integer.parseInt(parts[1]),
                        Base64.getDecoder().decode(parts[2])))
                .isEqualTo(stored);
        assertThat(log())
                .contains(takesHashes ? role + "\" PASSWORD 'SCRAM" : "millrace.password")
                .doesNotContain(password);
    }

    @Test
    void aFailureGivesItsReasonWithoutThePassword() throws SQLException {
        try (Connection owner = database.connect()) {
            assertThatThrownBy(() -> Passwords.set(owner, role, password))
                    .hasMessageContaining("does not exist")
                    .hasMessageNotContaining(password);
        }

        assertThat(log()).contains("millrace.password").doesNotContain(password);
    }

    /** The server's log, once it has caught up. */
    private String log() {
        String mark = UUID.randomUUID().toString();
        database.execute("DO $$ BEGIN RAISE LOG '%s'; END $$".formatted(mark));
        return await().until(
                        () -> database.column("SELECT pg_read_file(pg_current_logfile())")
                                .get(0),
                        log -> log.contains(mark));
    }

    private static Connection refusingHashes(Connection real) {
        return (Connection) Proxy.newProxyInstance(
                PasswordsTest.class.getClassLoader(),
                new Class<?>[] {Connection.class, PGConnection.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "unwrap" -> proxy;
                    case "alterUserPassword" -> throw new SQLException("Only plain passwords are taken", "XX000");
                    default -> method.invoke(real, arguments);
                });
    }
}
