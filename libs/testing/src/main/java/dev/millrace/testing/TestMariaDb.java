package dev.millrace.testing;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.connection.MysqlConnection;
import dev.millrace.model.secret.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One real MariaDB for all the tests of a JVM; or MySQL, if {@code TEST_MYSQLD} is the path of its server. */
public final class TestMariaDb {
    public static final String MISSING =
            "MariaDB is not installed; install mariadb-server and put mariadbd on the PATH";
    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static final @Nullable String MYSQLD = System.getenv("TEST_MYSQLD");
    private static final Map<List<String>, Integer> PORTS = new HashMap<>();

    private final int port;
    private final String name;

    private TestMariaDb(int port, String name) {
        this.port = port;
        this.name = name;
    }

    public static boolean isInstalled() {
        return MYSQLD != null || Processes.isOnPath("mariadbd");
    }

    /** An empty database on a server without TLS. The caller's module must have the MariaDB driver. */
    public static TestMariaDb newDatabase() {
        return newDatabase(List.of(MYSQLD == null ? "--skip-ssl" : "--tls-version="));
    }

    /** The same on a server of that certificate's own. */
    public static TestMariaDb newDatabase(TestCertificate tls) {
        return newDatabase(List.of("--ssl-cert=" + tls.certificate(), "--ssl-key=" + tls.key()));
    }

    private static synchronized TestMariaDb newDatabase(List<String> tls) {
        if (!isInstalled()) {
            throw new IllegalStateException(MISSING);
        }
        int port = PORTS.computeIfAbsent(tls, TestMariaDb::start);
        String name = "test" + DATABASES.incrementAndGet();
        new TestMariaDb(port, "").execute("CREATE DATABASE %1$s; GRANT SELECT ON %1$s.* TO reader".formatted(name));
        return new TestMariaDb(port, name);
    }

    public int port() {
        return port;
    }

    public String name() {
        return name;
    }

    /** Its login has nothing but the right to read this database. */
    public MysqlConnection definition(String connectionName) {
        return new MysqlConnection(
                connectionName,
                null,
                null,
                "jdbc:mysql://127.0.0.1:%s/%s".formatted(port, name),
                "reader",
                new Secret("test-password"),
                null);
    }

    /** As the superuser. */
    public java.sql.Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:mariadb://127.0.0.1:%s/%s?allowMultiQueries=true".formatted(port, name), "root", "");
    }

    /** Runs a script as the superuser. */
    public TestMariaDb execute(String script) {
        try (var connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(script);
            return this;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int start(List<String> tls) {
        int port = Processes.freePort();
        try {
            Path folder = Processes.temporaryFolder();
            List<String> settings = List.of(
                    "--no-defaults",
                    "--datadir=" + folder.resolve("data"),
                    "--user=" + System.getProperty("user.name"),
                    "--innodb-flush-log-at-trx-commit=0",
                    MYSQLD == null ? "--debug-no-sync" : "--loose-mysqlx=0");
            Path log = folder.resolve("log");
            ProcessBuilder installer = MYSQLD == null
                    ? command(
                            "mariadb-install-db",
                            settings,
                            "--auth-root-authentication-method=normal",
                            "--skip-test-db")
                    : command(MYSQLD, settings, "--initialize-insecure");
            Process install = installer
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            if (install.onExit().join().exitValue() != 0) {
                throw new IOException(installer.command().get(0) + " failed:\n" + Files.readString(log));
            }
            Processes.startServer(
                    command(
                            requireNonNullElse(MYSQLD, "mariadbd"),
                            Stream.concat(settings.stream(), tls.stream()).toList(),
                            "--port=" + port,
                            "--bind-address=127.0.0.1",
                            "--socket=" + folder.resolve("socket"),
                            "--character-set-server=utf8mb4",
                            "--max-allowed-packet=16M",
                            "--default-time-zone=-07:00"),
                    port,
                    log);
            new TestMariaDb(port, "")
                    .execute((MYSQLD == null ? "DELETE FROM mysql.global_priv WHERE user = ''; FLUSH PRIVILEGES; " : "")
                            + "CREATE USER reader IDENTIFIED BY 'test-password'");
            return port;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ProcessBuilder command(String program, List<String> settings, String... more) {
        return new ProcessBuilder(Stream.of(List.of(program), settings, List.of(more))
                .flatMap(List::stream)
                .toList());
    }
}
