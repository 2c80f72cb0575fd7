package dev.millrace.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** Puts a local stack's folder back as a released build left it. It is in this package to run the stack's own PostgreSQL. */
public final class ReleasedFolder {
    /** Where the source was when {@code upgrade/record} ran. */
    private static final String RECORDED_SOURCE = "jdbc:postgresql://127.0.0.1:15432/shop";

    private ReleasedFolder() {}

    /** Gives the login of the source, which is a third database on that server. */
    public static Login restore(Path recording, DataFolder data)
            throws IOException, InterruptedException, SQLException {
        // tar keeps the fractions of a file's time, by which an extract knows a file that it has read.
        Process tar = new ProcessBuilder(
                        "tar",
                        "--no-same-owner",
                        "-xzf",
                        recording.resolve("data.tar.gz").toString())
                .directory(Files.createDirectories(data.root()).toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(tar.waitFor())
                .as(new String(tar.getInputStream().readAllBytes(), UTF_8))
                .isZero();

        try (Closeable claim = data.claim();
                ProcessTree processes = new ProcessTree(data, notice -> {})) {
            int port = new Ports(data, Ports.free()).take("postgres");
            LocalPostgres postgres = new LocalPostgres(data, new Credentials(data), port);
            processes.start(postgres.program(ServiceEnvironment.system(System.getenv())));
            processes.awaitReady();
            Login source = postgres.database("shop");
            source.execute(Files.readString(recording.resolve("source.sql")));
            postgres.database("control")
                    .execute(Files.readString(recording.resolve("control.sql")).replace(RECORDED_SOURCE, source.url()));
            postgres.reportingDatabase().execute(Files.readString(recording.resolve("reporting.sql")));
            return source;
        }
    }
}
