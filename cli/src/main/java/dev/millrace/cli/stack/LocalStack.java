package dev.millrace.cli.stack;

import dev.millrace.cli.CliError;
import dev.millrace.cli.Installation;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Kafka, PostgreSQL and the five services, as processes of this machine. It closes itself on SIGINT and SIGTERM. */
public final class LocalStack implements AutoCloseable {
    private final Installation installation;
    private final StackOptions options;
    private final DataFolder data;
    private final Closeable claim;
    private final ProcessTree processes;
    private @Nullable LocalPostgres postgres;
    private boolean closed;

    /** @param notices is told when a process has died and is started again */
    public LocalStack(Installation installation, StackOptions options, Consumer<String> notices) throws IOException {
        this.installation = installation;
        this.options = options;
        data = options.data();
        claim = data.claim();
        processes = new ProcessTree(data, notices);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Returns once jobs can run. */
    public Endpoints start() throws IOException, InterruptedException, SQLException {
        Ports ports = new Ports(data, options.port());
        Credentials credentials = new Credentials(data);
        Map<String, String> chosen = new HashMap<>();

        String kafka = startKafka(credentials, ports, chosen);
        startPostgres(credentials, ports);
        processes.awaitReady();
        if (postgres != null) {
            chosen.putAll(postgres.database("control").variables("MILLRACE_CONTROL"));
            chosen.putAll(postgres.reportingDatabase().variables("MILLRACE_REPORTING"));
        }

        List<Replica> replicas = Replica.all(options, ports);
        Endpoints endpoints = endpoints(replicas, kafka);
        chosen.putAll(settings(credentials, endpoints));
        ServiceEnvironment environment = new ServiceEnvironment(chosen, options.environment());
        // config-service stops after the workers, which need it to finish or hand back their stages.
        startLayer(replicas.stream().filter(Replica::isConfig).toList(), environment);
        startLayer(replicas.stream().filter(Predicate.not(Replica::isConfig)).toList(), environment);
        processes.awaitReady();

        DataFolder.writePrivate(data.endpointsFile(), Json.PUBLIC.write(endpoints) + "\n");
        return endpoints;
    }

    /** The stack's own server, once it has started. */
    public LocalPostgres postgres() {
        if (postgres == null) {
            throw new Failure(
                    CliError.BAD_ARGUMENT, "This needs the stack's own PostgreSQL. Unset MILLRACE_CONTROL_URL.");
        }
        return postgres;
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (claim) {
            processes.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void startLayer(List<Replica> replicas, ServiceEnvironment environment) throws IOException {
        processes.beginLayer();
        for (Replica replica : replicas) {
            processes.start(replica.program(installation, options, environment));
        }
    }

    /** Gives the address where other systems read events. */
    private String startKafka(Credentials credentials, Ports ports, Map<String, String> chosen) throws IOException {
        if (options.kafka() != null) {
            chosen.put("KAFKA_BOOTSTRAP_SERVERS", options.kafka());
            return options.kafka();
        }
        LocalKafka kafka = new LocalKafka(data, credentials, ports);
        processes.start(kafka.program(
                ServiceEnvironment.system(options.environment()),
                options.environment().getOrDefault("MILLRACE_INSTALLATION", "millrace")));
        chosen.putAll(kafka.variables());
        return kafka.eventsAddress();
    }

    private void startPostgres(Credentials credentials, Ports ports) throws IOException, InterruptedException {
        if (!options.environment().keySet().containsAll(Set.of("MILLRACE_CONTROL_URL", "MILLRACE_REPORTING_URL"))) {
            postgres = new LocalPostgres(data, credentials, ports.take("postgres"));
            processes.start(postgres.program(ServiceEnvironment.system(options.environment())));
        }
    }

    private Map<String, String> settings(Credentials credentials, Endpoints endpoints) throws IOException {
        if (!Files.exists(data.adminToken()) || options.environment().containsKey("MILLRACE_ADMIN_TOKEN")) {
            String token = options.environment().getOrDefault("MILLRACE_ADMIN_TOKEN", Credentials.randomPassword());
            DataFolder.writePrivate(data.adminToken(), token + "\n");
        }
        Map<String, String> settings = new HashMap<>(Map.of(
                "MILLRACE_ADMIN_TOKEN", data.readAdminToken(),
                "MILLRACE_KEYS", credentials.key("keys"),
                "MILLRACE_PSEUDONYM_KEY", credentials.key("pseudonym-key"),
                "MILLRACE_API_URL", endpoints.api(),
                "MILLRACE_LOOKUP_URL", endpoints.lookup()));
        if (!options.environment().containsKey("MILLRACE_STORE_ENDPOINT")) {
            settings.put("MILLRACE_STORE_FOLDER", data.store().toString());
        }
        return settings;
    }

    private static Endpoints endpoints(List<Replica> replicas, String kafka) {
        Map<String, String> urls = new LinkedHashMap<>();
        replicas.forEach(replica -> urls.put(replica.name(), replica.url()));
        return new Endpoints(
                Objects.requireNonNull(urls.get(Service.CONFIG.processName(1))),
                Objects.requireNonNull(urls.get(Service.LOOKUP.processName(1))),
                kafka,
                urls);
    }
}
