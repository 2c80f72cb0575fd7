package dev.millrace.cli.stack;

import dev.millrace.cli.Installation;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One process of a service. */
record Replica(Service service, int number, int port) {
    static List<Replica> all(StackOptions options, Ports ports) {
        List<Replica> replicas = new ArrayList<>();
        for (Service service : Service.values()) {
            for (int number = 1; number <= options.replicas().getOrDefault(service, 1); number++) {
                boolean servesApi = service == Service.CONFIG && number == 1;
                replicas.add(new Replica(
                        service, number, servesApi ? options.port() : ports.take(service.processName(number))));
            }
        }
        return replicas;
    }

    boolean isConfig() {
        return service == Service.CONFIG;
    }

    String name() {
        return service.processName(number);
    }

    String url() {
        return "http://%s:%d".formatted(Ports.HOST, port);
    }

    Program program(Installation installation, StackOptions options, ServiceEnvironment shared) throws IOException {
        Map<String, String> environment = shared.of(service);
        Path scratch = Path.of(environment.getOrDefault(
                "MILLRACE_SCRATCH", options.data().root().resolve("scratch").toString()));
        environment.put(
                "MILLRACE_SCRATCH",
                Files.createDirectories(scratch.resolve(name()))
                        .toAbsolutePath()
                        .toString());
        environment.put("QUARKUS_HTTP_HOST", Ports.HOST);
        environment.put("QUARKUS_HTTP_PORT", Integer.toString(port));
        return Program.java(
                        name(),
                        options.heaps().getOrDefault(service, service.heap()),
                        Stream.concat(
                                        service.jvmOptions().stream(),
                                        Stream.of(
                                                "-jar",
                                                installation
                                                        .serviceJar(service.processName(1))
                                                        .toString()))
                                .toList(),
                        environment,
                        () -> probe("ready") == HttpURLConnection.HTTP_OK)
                .stuckWhen(() -> probe("live") == HttpURLConnection.HTTP_UNAVAILABLE);
    }

    /** The status of the answer, or 0 if there is none. */
    private int probe(String check) {
        try {
            var probe = (HttpURLConnection)
                    URI.create(url() + "/q/health/" + check).toURL().openConnection(java.net.Proxy.NO_PROXY);
            probe.setReadTimeout(5000);
            try {
                return probe.getResponseCode();
            } finally {
                probe.disconnect();
            }
        } catch (IOException notYet) {
            return 0;
        }
    }
}
