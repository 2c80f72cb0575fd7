package dev.millrace.cli.command;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.CliError;
import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.DefinitionFiles;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.Rows;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show sample rows after each step of a subscription. Nothing is saved, loaded or published.")
public final class PreviewCommand extends ClientCommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "A saved subscription.")
    @Nullable
    String subscription;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "PATH",
            description = "Unsaved definitions, with one subscription among them.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            description = "How many rows to print for each step. Default: 10.")
    int rows = 10;

    public PreviewCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) throws IOException {
        if ((subscription == null) == paths.isEmpty()) {
            throw new Failure(
                    CliError.BAD_ARGUMENT, "Say what to preview: a saved subscription's name, or files with -f.");
        }
        String definitions = subscription == null
                ? new DefinitionFiles(terminal.environment()).read(paths)
                : api.text(Route.to("subscriptions", subscription));
        JsonNode reply = api.post(Route.to("preview"), Body.yaml(definitions));
        server.print(
                reply, () -> reply.path("steps").valueStream().map(this::sample).collect(joining("\n\n")));
        server.warn(reply);
        return 0;
    }

    private String sample(JsonNode step) {
        String name = step.path("name").asText();
        String dataset = step.path("dataset").asText(name);
        return (name.equals(dataset) ? name : name + " -> " + dataset) + "\n"
                + Api.as(step, Rows.class)
                        .first(rows)
                        .table()
                        .toString()
                        .indent(2)
                        .stripTrailing();
    }
}
