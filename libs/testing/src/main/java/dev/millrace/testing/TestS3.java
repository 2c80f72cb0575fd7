package dev.millrace.testing;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.connection.FileConnection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** One real S3 server for all the tests of a JVM: {@code minio} if it is on the PATH, else S3Proxy. */
public final class TestS3 {
    public static final String ACCESS_KEY = "millrace-tests";
    public static final String SECRET_KEY = "test-secret-key-4Hq";

    /** Only MinIO has it. */
    public static final String KMS_KEY = "test-key";

    private static final int PORT = Processes.freePort();
    private static final AtomicReference<Process> SERVER = new AtomicReference<>();
    private static final Path DATA = create();
    private static final AtomicInteger BUCKETS = new AtomicInteger();

    private TestS3() {}

    public static String endpoint() {
        return "http://127.0.0.1:" + PORT;
    }

    /** The name of an empty bucket. Both servers take a new folder for a new bucket. */
    public static String newBucket() {
        String bucket = "bucket-" + BUCKETS.incrementAndGet();
        try {
            Files.createDirectory(DATA.resolve(bucket));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bucket;
    }

    public static String definition(String name, String bucket) {
        return "{kind: Connection, name: %s, type: s3, endpoint: '%s', bucket: %s, accessKey: %s, secretKey: %s}"
                .formatted(name, endpoint(), bucket, ACCESS_KEY, SECRET_KEY);
    }

    /** To a new bucket. */
    public static FileConnection connection(String name) {
        return Requests.definition(definition(name, newBucket()), FileConnection.class);
    }

    /** Kills the server and starts it again, with its data. */
    public static void restart() throws IOException {
        requireNonNull(SERVER.get()).destroyForcibly().onExit().join();
        start(DATA);
    }

    private static void start(Path data) throws IOException {
        SERVER.set(Processes.startServer(
                Processes.isOnPath("minio") ? minio(data) : s3Proxy(data), PORT, data.resolveSibling("log")));
    }

    private static Path create() {
        try {
            Path data = Files.createDirectory(Processes.temporaryFolder().resolve("data"));
            start(data);
            return data;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ProcessBuilder minio(Path data) {
        ProcessBuilder minio = new ProcessBuilder("minio", "server", data.toString(), "--address", "127.0.0.1:" + PORT);
        minio.environment()
                .putAll(Map.of(
                        "MINIO_ROOT_USER",
                        ACCESS_KEY,
                        "MINIO_ROOT_PASSWORD",
                        SECRET_KEY,
                        "MINIO_KMS_SECRET_KEY",
                        KMS_KEY + ":" + Base64.getEncoder().encodeToString(new byte[32]),
                        "MINIO_UPDATE",
                        "off",
                        "MINIO_BROWSER",
                        "off"));
        return minio;
    }

    private static ProcessBuilder s3Proxy(Path data) throws IOException {
        Path settings = Files.writeString(
                data.resolveSibling("s3proxy.properties"), """
                s3proxy.endpoint=%s
                s3proxy.authorization=aws-v2-or-v4
                s3proxy.identity=%s
                s3proxy.credential=%s
                s3proxy.ignore-unknown-headers=true
                jclouds.provider=filesystem
                jclouds.filesystem.basedir=%s
                """.formatted(endpoint(), ACCESS_KEY, SECRET_KEY, data));
        Path jar = Processes.projectRoot().resolve("libs/testing/target/s3proxy.jar");
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                jar.toString(),
                "--properties",
                settings.toString());
    }
}
