package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.millrace.testing.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the Helm chart renders for the release {@code test} in the namespace {@code exports}. */
record Chart(List<JsonNode> objects) {
    static final Path FOLDER = Processes.projectRoot().resolve("deploy/helm/millrace");

    /** Each value is as {@code --set} takes it. */
    static Chart with(String... values) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("template", "test", "--namespace=exports"));
        Stream.of(values).forEach(value -> arguments.add("--set=" + value));
        return new Chart(new YAMLMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(helm(arguments))
                .readAll());
    }

    static String helm(List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("helm"));
        command.addAll(arguments);
        command.add(FOLDER.toString());
        Process helm = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(helm.getInputStream().readAllBytes(), UTF_8);
        if (helm.onExit().join().exitValue() != 0) {
            throw new IOException(output);
        }
        return output;
    }

    /** The objects of a kind, by the service that each is for. */
    Map<String, JsonNode> all(String kind) {
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .collect(Collectors.toMap(
                        object -> object.at("/metadata/labels/app.kubernetes.io~1component")
                                .asText(),
                        object -> object));
    }

    JsonNode pod(String service) {
        return all("Deployment").get(service).at("/spec/template/spec");
    }

    /** A reference to a Secret reads {@code secret/entry}. */
    Map<String, String> environment(String service) {
        return pod(service)
                .at("/containers/0/env")
                .valueStream()
                .collect(Collectors.toMap(variable -> variable.get("name").asText(), variable -> {
                    JsonNode reference = variable.at("/valueFrom/secretKeyRef");
                    return variable.has("value")
                            ? variable.get("value").textValue()
                            : reference.get("name").asText() + "/"
                                    + reference.get("key").asText();
                }));
    }
}
