package dev.millrace.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.cli.CliError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/** The stack's PostgreSQL server: durable, on loopback, with a password for every role. */
public final class LocalPostgres {
    private static final List<String> SETTINGS = List.of(
            "listen_addresses=" + Ports.HOST,
            "unix_socket_directories=",
            "max_connections=300",
            "shared_buffers=512MB",
            "wal_level=minimal",
            "max_wal_senders=0",
            "max_wal_size=4GB",
            "jit=off",
            // A query's own process works too, and more processes than cores slow a join by a fifth.
            "max_parallel_workers_per_gather="
                    + Math.min(2, Runtime.getRuntime().availableProcessors() - 1),
            "timezone=UTC",
            "log_timezone=UTC",
            // A failed statement can quote a secret or a row. The job that sent it reports the error, redacted.
            "log_min_messages=log",
            "log_min_error_statement=panic",
            "log_checkpoints=off");

    private final Path folder;
    private final Credentials credentials;
    private final Login superuser;

    LocalPostgres(DataFolder data, Credentials credentials, int port) {
        this.folder = data.root().resolve("postgres");
        this.credentials = credentials;
        this.superuser = new Login(port, "postgres", "postgres", credentials.password("postgres.postgres"));
    }

    /** Sets the server up on first use. */
    Program program(Map<String, String> environment) throws IOException, InterruptedException {
        PostgresPrograms programs =
                PostgresPrograms.in(Files.createDirectories(folder).resolve("programs"));
        Path cluster = folder.resolve("data");
        if (!Files.exists(cluster)) {
            initialize(programs, cluster);
        }
        List<String> command = programs.command("postgres", "-D", cluster.toString(), "-p", "" + superuser.port());
        SETTINGS.forEach(setting -> command.addAll(List.of("-c", setting)));
        return new Program("postgres", command, environment, "INT", "QUIT", this::answers);
    }

    /** A database that only its owner, a role of the same name, may enter. Both are created if they are missing. */
    public Login database(String name) throws SQLException {
        Login owner = new Login(superuser.port(), name, name, credentials.password("postgres." + name));
        try (Connection connection = superuser.connect();
                Statement sql = connection.createStatement()) {
            if (!exists(sql, "SELECT FROM pg_roles WHERE rolname = '%s'".formatted(name))) {
                sql.execute("CREATE ROLE %s LOGIN PASSWORD '%s'".formatted(name, owner.password()));
            }
            if (!exists(sql, "SELECT FROM pg_database WHERE datname = '%s'".formatted(name))) {
                sql.execute("CREATE DATABASE %s OWNER %1$s".formatted(name));
            }
            sql.execute("REVOKE ALL ON DATABASE %s, postgres, template1 FROM PUBLIC".formatted(name));
        }
        return owner;
    }

    /** Writes out now what the server would otherwise write in the background. */
    public void checkpoint() throws SQLException {
        superuser.execute("CHECKPOINT");
    }

    /** Its owner creates the logins that user queries run as, and limits their temporary files and their memory. */
    Login reportingDatabase() throws SQLException {
        Login owner = database("reporting");
        superuser.execute("""
                ALTER ROLE reporting CREATEROLE;
                GRANT SET ON PARAMETER temp_file_limit TO reporting;
                GRANT CONNECT ON DATABASE reporting TO PUBLIC
                """);
        try (InputStream script = requireNonNull(LocalPostgres.class.getResourceAsStream("/memory-gauge.sql"))) {
            new Login(superuser.port(), "reporting", "postgres", superuser.password())
                    .execute(new String(script.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return owner;
    }

    private static boolean exists(Statement sql, String query) throws SQLException {
        try (ResultSet rows = sql.executeQuery(query)) {
            return rows.next();
        }
    }

    /** Works in another folder first, so that an interrupted start leaves no half-made cluster. */
    private void initialize(PostgresPrograms programs, Path cluster) throws IOException, InterruptedException {
        Path draft = Files.createTempDirectory(folder, ".data");
        Path password = folder.resolve(".password");
        DataFolder.writePrivate(password, superuser.password());
        programs.handOver(draft);
        programs.handOver(password);
        Process initdb = new ProcessBuilder(programs.command(
                        "initdb",
                        "--pgdata=" + draft,
                        "--username=" + superuser.user(),
                        "--pwfile=" + password,
                        "--auth=scram-sha-256",
                        "--encoding=UTF8",
                        "--locale=C",
                        "--locale-provider=builtin",
                        "--builtin-locale=C.UTF-8"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(initdb.getInputStream().readAllBytes(), UTF_8);
        Files.delete(password);
        if (initdb.waitFor() != 0) {
            throw new Failure(CliError.START_FAILED, "PostgreSQL could not set up %s:\n%s".formatted(cluster, output));
        }
        Files.move(draft, cluster);
    }

    private boolean answers() {
        try (Connection connection = superuser.connect()) {
            return connection.isValid(5);
        } catch (SQLException notYet) {
            return false;
        }
    }
}
