package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.stack.DataFolder;
import dev.millrace.cli.stack.Endpoints;
import dev.millrace.cli.stack.Ports;
import dev.millrace.model.job.Job;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.Bucket;
import dev.millrace.store.FolderStore;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.S3Store;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestS3;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A running {@code millrace up}. It ends when it is closed, or with the tests' JVM. */
final class Stack implements AutoCloseable {
    /** Where the stacks that the tests start send their email. A test that wants it listens there. */
    static final int SMTP_PORT = Ports.free();

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static @Nullable CompletableFuture<Stack> shared;

    private final DataFolder data;
    private final @Nullable Process up;
    private final Endpoints endpoints;
    private final String token;
    private final Map<String, String> variables;

    private Stack(DataFolder data, @Nullable Process up, Map<String, String> variables) throws IOException {
        this.variables = variables;
        this.data = data;
        this.up = up;
        endpoints = data.endpoints().orElseThrow(() -> new IOException("No stack is running in " + data.root()));
        token = data.readAdminToken();
    }

    /**
     * The stack that tests share, with its datasets on an S3 server. {@code -Dmillrace.stack=DIR} names a running one
     * to use instead, which saves the start while you write a test. A failure to start is remembered.
     */
    static synchronized Stack shared() {
        if (shared == null) {
            shared = new CompletableFuture<>();
            try {
                shared.complete(startShared());
            } catch (IOException | RuntimeException | AssertionError e) {
                shared.completeExceptionally(e);
            }
        }
        return shared.join();
    }

    private static Stack startShared() throws IOException {
        String running = System.getProperty("millrace.stack");
        if (running != null) {
            return new Stack(new DataFolder(Path.of(running)), null, System.getenv());
        }
        Path folder = Processes.projectRoot().resolve("system-tests/target/stack");
        FileUtils.deleteDirectory(folder.toFile());
        if (Boolean.getBoolean("millrace.containers")) {
            return Containers.startStack(folder);
        }
        return start(folder, store(TestS3.endpoint(), TestS3.newBucket()));
    }

    /** The variables that put a stack's datasets into a bucket. */
    static Map<String, String> store(String endpoint, String bucket) {
        return Map.of(
                "MILLRACE_STORE_ENDPOINT",
                endpoint,
                "MILLRACE_STORE_BUCKET",
                bucket,
                "MILLRACE_STORE_ACCESS_KEY",
                TestS3.ACCESS_KEY,
                "MILLRACE_STORE_SECRET_KEY",
                TestS3.SECRET_KEY);
    }

    /** A stack of a test's own. That takes a quarter of a minute, so prefer {@link #shared}. */
    static Stack start(Path folder, Map<String, String> variables, String... options) throws IOException {
        int port = Ports.free();
        List<Object> arguments = new ArrayList<>(List.of("up", "--data", folder, "--port", port));
        arguments.addAll(List.of(options));
        Path log = Files.createDirectories(folder).resolve("up.log");
        Map<String, String> environment = new HashMap<>(Map.of(
                "QUARKUS_MAILER_HOST",
                "127.0.0.1",
                "QUARKUS_MAILER_PORT",
                Integer.toString(SMTP_PORT),
                "QUARKUS_MAILER_FROM",
                "millrace@example.org"));
        environment.put("MILLRACE_OIDC_ISSUER", IdentityProvider.ISSUER);
        environment.put("MILLRACE_OIDC_SCOPES", "openid email groups");
        environment.put("MILLRACE_OIDC_CLIENT_SECRET", "a+b/c=");
        // Every test then shows that the janitor leaves what its jobs need.
        environment.put("MILLRACE_JANITOR_PERIOD", "3s");
        environment.putAll(variables);
        Process up = CommandLine.process(environment, arguments)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> up.destroyForcibly().onExit().join()));
        String ready = "Millrace is ready at http://127.0.0.1:" + port;
        await().atMost(Duration.ofMinutes(5))
                .until(() -> !up.isAlive() || Files.readString(log).contains(ready));
        assertThat(log).content().contains(ready);
        return new Stack(new DataFolder(folder), up, variables);
    }

    DataFolder data() {
        return data;
    }

    Endpoints endpoints() {
        return endpoints;
    }

    String token() {
        return token;
    }

    /** Where it keeps its datasets. */
    ObjectStore openStore() {
        String endpoint = variables.get("MILLRACE_STORE_ENDPOINT");
        if (endpoint == null) {
            return new FolderStore(data.root().resolve("store"));
        }
        return new S3Store(new Bucket(
                endpoint,
                "us-east-1",
                variables.get("MILLRACE_STORE_BUCKET"),
                variables.get("MILLRACE_STORE_ACCESS_KEY"),
                new Secret(variables.get("MILLRACE_STORE_SECRET_KEY"))));
    }

    /** As an admin. */
    Api api() {
        return new Api(endpoints.api(), token);
    }

    /** Calls one process, as an admin. */
    <T> CompletableFuture<HttpResponse<T>> get(String process, String path, HttpResponse.BodyHandler<T> body) {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(endpoints.services().get(process) + path))
                .header("Authorization", "Bearer " + token)
                .build();
        return HTTP.sendAsync(request, body);
    }

    /** The {@code up} process itself. */
    Process up() {
        return requireNonNull(up, "The tests did not start this stack");
    }

    /** A process by the name of its pid file: {@code extract-service}, {@code extract-service-2}, {@code kafka}, {@code postgres}. */
    ProcessHandle process(String name) throws IOException {
        return ProcessHandle.of(Long.parseLong(Files.readString(data.pid(name)).strip()))
                .orElseThrow();
    }

    /** Sends SIGKILL. The stack starts the process again. */
    void kill(String name) throws IOException {
        ProcessHandle process = process(name);
        process.destroyForcibly();
        await().until(() -> !process.isAlive());
    }

    /** What all its processes have logged. */
    String logs() throws IOException {
        StringBuilder text = new StringBuilder();
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(data.root().resolve("logs"))) {
            for (Path log : logs) {
                text.append(new String(Files.readAllBytes(log), UTF_8));
            }
        }
        return text.toString();
    }

    /** What a process that logs JSON has said under the job's id. */
    List<String> messagesAbout(String process, Job job) throws IOException {
        return Files.readAllLines(data.log(process)).stream()
                .filter(line -> line.contains(job.id()))
                .map(line -> Json.PUBLIC.read(line, JsonNode.class))
                .filter(line -> line.at("/mdc/job").asText().equals(job.id()))
                .map(line -> line.path("message").asText())
                .toList();
    }

    @Override
    public void close() {
        up().destroy();
        assertThat(up().onExit()).succeedsWithin(Duration.ofMinutes(2));
    }
}
