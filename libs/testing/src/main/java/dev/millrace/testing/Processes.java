package dev.millrace.testing;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;

/** Servers that tests start on loopback. They end with the JVM. */
public final class Processes {
    private static final Duration START_LIMIT = Duration.ofSeconds(90);
    private static final Deque<Runnable> AT_EXIT = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> AT_EXIT.forEach(Runnable::run)));
    }

    private Processes() {}

    public static int freePort() {
        try (ServerSocket probe = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean isOnPath(String program) {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    /** There, a test whose program is missing fails, and is not skipped. */
    public static boolean inCi() {
        return Boolean.parseBoolean(System.getenv("CI"));
    }

    public static Path projectRoot() {
        Path folder = Path.of("").toAbsolutePath();
        while (!Files.isDirectory(folder.resolve(".mvn"))) {
            folder = requireNonNull(folder.getParent(), "The tests must run inside the project");
        }
        return folder;
    }

    /** A folder that is deleted at exit, after the servers that were started since. */
    public static Path temporaryFolder() throws IOException {
        Path folder = Files.createTempDirectory("millrace-test-");
        AT_EXIT.push(() -> FileUtils.deleteQuietly(folder.toFile()));
        return folder;
    }

    /** Starts a server, and returns once its port takes connections. */
    public static Process startServer(ProcessBuilder command, int port, Path log) throws IOException {
        Process server =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        AT_EXIT.push(() -> server.destroyForcibly().onExit().join());
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (true) {
            try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return server;
            } catch (ConnectException e) {
                if (!server.isAlive() || Instant.now().isAfter(deadline)) {
                    throw new IOException(command.command().get(0) + " did not start:\n" + Files.readString(log), e);
                }
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }
    }
}
