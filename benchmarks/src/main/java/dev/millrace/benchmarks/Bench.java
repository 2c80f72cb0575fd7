package dev.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.cli.Installation;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Jobs;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.JobReport;
import dev.millrace.cli.stack.DataFolder;
import dev.millrace.cli.stack.Endpoints;
import dev.millrace.cli.stack.LocalStack;
import dev.millrace.cli.stack.Login;
import dev.millrace.cli.stack.Ports;
import dev.millrace.cli.stack.Service;
import dev.millrace.cli.stack.StackOptions;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** What workloads run on: a local stack, source databases in its PostgreSQL, and a folder for files. */
final class Bench implements AutoCloseable {
    /** A connection to the folder {@link #published}. */
    static final String OUT = "out";

    private final Path folder;
    private final double scale;
    private final int repeats;
    private final boolean withSpark;
    private final DataFolder data;
    private final LocalStack stack;
    private final Endpoints endpoints;
    private final Api api;
    private final Map<String, Source> sources = new HashMap<>();

    Bench(Path folder, double scale, int repeats, boolean withSpark, Map<Service, Integer> replicas)
            throws IOException, InterruptedException, SQLException {
        this.folder = folder;
        this.scale = scale;
        this.repeats = repeats;
        this.withSpark = withSpark;
        data = new DataFolder(folder.resolve("stack"));
        stack = new LocalStack(
                Installation.current(),
                new StackOptions(data, Ports.free(), replicas, Map.of(), null, System.getenv()),
                System.err::println);
        endpoints = stack.start();
        api = new Api(endpoints.api(), data.readAdminToken());
        apply(Json.PUBLIC.write(Map.of(
                "kind",
                "Connection",
                "name",
                OUT,
                "type",
                "folder",
                "path",
                scratch(OUT).toString())));
    }

    static String resource(String name) throws IOException {
        try (InputStream text = requireNonNull(Bench.class.getResourceAsStream("/" + name), name)) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }

    /** A second stack, with these numbers of replicas. */
    Bench another(String name, Map<Service, Integer> replicas) throws IOException, InterruptedException, SQLException {
        return new Bench(scratch(name), scale, repeats, withSpark, replicas);
    }

    Api api() {
        return api;
    }

    Login control() throws SQLException {
        return stack.postgres().database("control");
    }

    Endpoints endpoints() {
        return endpoints;
    }

    DataFolder data() {
        return data;
    }

    int repeats() {
        return repeats;
    }

    boolean withSpark() {
        return withSpark;
    }

    long scaled(long rows) {
        return Math.max(1, Math.round(rows * scale));
    }

    Path scratch(String name) throws IOException {
        return Files.createDirectories(folder.resolve(name));
    }

    /** Where a subscription's files are when it publishes to {@link #OUT} with its own name as the path. */
    Path published(String subscription) {
        return folder.resolve(OUT).resolve(subscription);
    }

    void apply(String yaml) {
        api.post(Route.to("apply"), Body.yaml(yaml));
    }

    /** Saves the connection to a server of {@code libs/testing}, with its secrets. */
    void save(Connection connection) {
        apply(Json.REVEALED.write(((ObjectNode) Json.REVEALED.tree(connection)).put("kind", "Connection")));
    }

    /** Counts the rows of a reporting or lookup table through the API. */
    void requireRows(String table, long expected) {
        long rows = api.post(Route.to("sql"), Body.json(Map.of("sql", countOf(table))))
                .at("/rows/0/0")
                .asLong();
        if (rows != expected) {
            throw new IllegalStateException("%s has %d rows instead of %d".formatted(table, rows, expected));
        }
    }

    static String countOf(String table) {
        return "SELECT count(*) AS n FROM " + table;
    }

    /** A database that the script fills on first use. */
    Source source(String name, String script) throws SQLException {
        if (!sources.containsKey(name)) {
            Login login = stack.postgres().database(name);
            login.execute(script);
            login.execute("VACUUM (FREEZE, ANALYZE)");
            stack.postgres().checkpoint();
            apply("{kind: Connection, name: %s, type: postgres, url: '%s', user: %s, password: '%s'}"
                    .formatted(name, login.url(), login.user(), login.password()));
            sources.put(name, new Source(name, login));
        }
        return sources.get(name);
    }

    /** The table {@code hcp} alone. */
    Source providers(long providers) throws IOException, SQLException {
        return source(
                "providers_" + providers, resource("providers.sql").replace(":providers", Long.toString(providers)));
    }

    /** The tables {@code hcp}, {@code address} and {@code hco}. */
    Source masterData(long providers) throws IOException, SQLException {
        return source(
                "master_" + providers,
                (resource("providers.sql") + resource("related.sql")).replace(":providers", Long.toString(providers)));
    }

    /** Runs a job to its end, which must be success at the first attempt. */
    Job run(String subscription) throws InterruptedException {
        return await(new Jobs(api).start(subscription, Mode.DELTA, Map.of()));
    }

    Job await(Job started) throws InterruptedException {
        Job job = new Jobs(api).follow(started, running -> {});
        if (job.state() != JobState.SUCCEEDED || job.stages().stream().anyMatch(stage -> stage.attempts() > 1)) {
            throw new IllegalStateException(JobReport.of(job));
        }
        return job;
    }

    /** Runs each subscription so many times in a row, all of them side by side. */
    void runSideBySide(List<String> subscriptions, long rounds) throws InterruptedException, ExecutionException {
        ExecutorService clients = Executors.newFixedThreadPool(subscriptions.size());
        try {
            List<Callable<String>> work = subscriptions.stream()
                    .<Callable<String>>map(name -> () -> {
                        for (long round = 0; round < rounds; round++) {
                            run(name);
                        }
                        return name;
                    })
                    .toList();
            for (Future<String> client : clients.invokeAll(work)) {
                client.get();
            }
        } finally {
            clients.shutdownNow();
        }
    }

    /** From the request to the job's success. Memory is that of the given services and their child processes. */
    Timing timeJob(String subscription, Service... watched) throws Exception {
        return Timing.best(repeats, () -> run(subscription), processes(watched));
    }

    /** Times a job and its peer in turns. */
    Race.Pair timeBeside(String subscription, Timing.Action peer, Service... watched) throws Exception {
        Race race = new Race();
        Race.Lane ours = race.enter(() -> run(subscription), processes(watched));
        Race.Lane theirs = race.enter(peer);
        race.run(repeats);
        return new Race.Pair(ours.best(), theirs.best());
    }

    Timing time(Timing.Action action) throws Exception {
        return Timing.best(repeats, action, List.of());
    }

    List<ProcessHandle> processes(Service... services) throws IOException {
        List<ProcessHandle> processes = new ArrayList<>();
        for (Service service : services) {
            ProcessHandle.of(Long.parseLong(
                            Files.readString(data.pid(service + "-service")).strip()))
                    .ifPresent(processes::add);
        }
        return processes;
    }

    @Override
    public void close() {
        stack.close();
    }
}
