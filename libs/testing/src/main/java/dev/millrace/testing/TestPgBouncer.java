package dev.millrace.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/** A real PgBouncer in front of one database. */
public record TestPgBouncer(Process process, String url) implements AutoCloseable {
    public static final String MISSING = "PgBouncer is not installed; install pgbouncer and put it on the PATH";

    /** Whether its tests run. In CI they do, and fail without it. */
    public static boolean isExpected() {
        return Processes.isOnPath("pgbouncer") || Processes.inCi();
    }

    /**
     * @param login the only one that it lets in, with the password {@code test-password}
     * @param settings lines of its configuration, such as {@code pool_mode = transaction}
     */
    public static TestPgBouncer start(String databaseUrl, String login, String... settings) {
        int port = Processes.freePort();
        String serverPort = databaseUrl.replaceFirst(".*:(\\d+)/.*", "$1");
        try {
            Path folder = Processes.temporaryFolder();
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
            Path users = Files.writeString(folder.resolve("users"), "\"%s\" \"test-password\"\n".formatted(login));
            Path configuration = Files.writeString(folder.resolve("pgbouncer.ini"), """
                    [databases]
                    * = host=127.0.0.1 port=%s
                    [pgbouncer]
                    listen_addr = 127.0.0.1
                    listen_port = %s
                    unix_socket_dir =
                    auth_type = md5
                    auth_file = %s
                    %s
                    """.formatted(
                            serverPort, port, users, String.join("\n", settings)));
            List<String> command = new ArrayList<>(List.of("pgbouncer", configuration.toString()));
            if (System.getProperty("user.name").equals("root")) {
                command.add("--user=nobody");
            }
            return new TestPgBouncer(
                    Processes.startServer(new ProcessBuilder(command), port, folder.resolve("log")),
                    databaseUrl.replace(":" + serverPort + "/", ":" + port + "/"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
