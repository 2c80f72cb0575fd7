package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourcePools;
import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.testing.Processes;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.TestCertificate;
import dev.millrace.testing.TestMariaDb;
import dev.millrace.testing.TestPostgres;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
    private static final TestCertificate CERTIFICATE = TestCertificate.create();

    private static String url(Database database, String host, String options) {
        return database.definition().url().replace("127.0.0.1", host) + "?"
                + options.replace("PEM", CERTIFICATE.certificate().toString());
    }

    @Nested
    class MariaDb extends SourceTest {
        @Override
        Database newDatabase() {
            assumeTrue(TestMariaDb.isInstalled() || Processes.inCi(), TestMariaDb.MISSING);
            TestMariaDb server = TestMariaDb.newDatabase(CERTIFICATE);
            return new Database(server.definition("source"), server::connect, "");
        }

        private boolean isEncrypted(Database source, String host, String options) {
            source.execute("CREATE TABLE t (id int); INSERT INTO t VALUES (1)");
            DatabaseConnection connection = source.with("url", url(source, host, options));
            jobs.define(connection);
            assertThat(jobs.table("").ids("t")).containsExactly(1);
            List<String> cipher = new ArrayList<>();
            try (Session session = SourcePools.unpooled(connection).open(new RecordingExecution(folder))) {
                session.forEachRow("SHOW SESSION STATUS LIKE 'Ssl_cipher'", row -> cipher.add(row.getString(2)));
            }
            return !cipher.get(0).isEmpty();
        }

        @ParameterizedTest
        @ValueSource(strings = {"", "sslMode=PREFERRED", "requireSSL=false"})
        void tlsIsUsedWhereTheServerOffersIt(String options) {
            assertThat(isEncrypted(database, "127.0.0.1", options)).isTrue();
            assertThat(isEncrypted(Database.mariaDb(), "127.0.0.1", options)).isFalse();
        }

        @ParameterizedTest
        @ValueSource(strings = {"useSSL=false", "ssl-mode=DISABLED", "sslMode=disable"})
        void tlsCanBeDeclined(String options) {
            assertThat(isEncrypted(database, "127.0.0.1", options)).isFalse();
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "requireSSL=true",
                    "ssl-mode=REQUIRED",
                    "sslMode=REQUIRED",
                    "sslmode=require",
                    "sslMode=trust",
                    "useSSL=true&verifyServerCertificate=false",
                    "useSsl=true&trustServerCertificate=true",
                    "useSSL=false&requireSSL=true",
                    "ssl-mode=VERIFY_CA&ssl-ca=PEM",
                    "serverSslCert=PEM"
                })
        void aServerWithoutTlsIsRefusedWhereItIsRequired(String options) {
            assertThat(isEncrypted(database, "127.0.0.1", options)).isTrue();
            assertFails(
                    SourceError.SOURCE_LOGIN_REFUSED,
                    () -> isEncrypted(Database.mariaDb(), "127.0.0.1", options),
                    "ssl");
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "ssl-mode=VERIFY_CA",
                    "sslMode=VERIFY_IDENTITY",
                    "verifyServerCertificate=true",
                    "useSSL=true",
                    "sslMode=verify-full&serverSslCert=PEM",
                    "ssl-mode=VERIFY_IDENTITY&ssl-ca=PEM",
                    "ssl-mode=REQIRED"
                })
        void anUnknownCertificateOrNameIsRefusedWhereItIsChecked(String options) {
            assertFails(
                    SourceError.SOURCE_LOGIN_REFUSED,
                    () -> isEncrypted(database, "127.0.0.1", options),
                    "can't log in");
        }

        @Test
        void aKnownCertificateOfTheRightNameIsAccepted() {
            assertThat(isEncrypted(database, "localhost", "ssl-mode=VERIFY_IDENTITY&ssl-ca=PEM"))
                    .isTrue();
        }
    }

    @Nested
    class Postgres extends SourceTest {
        @Override
        Database newDatabase() {
            Database source = Database.postgres()
                    .execute("""
                            CREATE VIEW t AS SELECT ssl, current_setting('TimeZone') FROM pg_stat_ssl WHERE pid = pg_backend_pid()""")
                    .execute("ALTER SYSTEM SET ssl_cert_file = '%s'".formatted(CERTIFICATE.certificate()))
                    .execute("ALTER SYSTEM SET ssl_key_file = '%s'".formatted(CERTIFICATE.key()));
            return offering(source, "on");
        }

        @AfterEach
        void stopOffering() {
            offering(database, "off");
        }

        private static Database offering(Database source, String state) {
            source.execute("ALTER SYSTEM SET ssl = " + state).execute("SELECT pg_reload_conf()");
            await().until(() -> {
                try (Connection connection = source.connect()) {
                    return TestPostgres.column(connection, "SHOW ssl").contains(state);
                }
            });
            return source;
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "",
                    "sslmode=verify-full&sslrootcert=PEM",
                    "ssl=true&sslfactory=org.postgresql.ssl.NonValidatingFactory"
                })
        void aViewHasTheServersZoneUnderTlsToo(String options) {
            jobs.define(database.with("url", url(database, "localhost", options)));

            assertThat(jobs.table("").lines("t")).containsExactly("true,America/Denver");
        }

        @ParameterizedTest
        @CsvSource({
            "127.0.0.1, sslmode=verify-full&sslrootcert=PEM, hostname",
            "localhost, sslmode=require&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory, certification path"
        })
        void theServerIsStillChecked(String host, String options, String reason) {
            jobs.define(database.with("url", url(database, host, options)));

            assertThatThrownBy(() -> jobs.table("")).hasMessageContaining(reason);
        }
    }
}
