package dev.millrace.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.DefinitionFiles;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.TextTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Save the definitions in files or folders, all or none.")
public final class ApplyCommand extends ClientCommand {
    @Option(
            names = {"-f", "--file"},
            required = true,
            paramLabel = "PATH",
            description = "A YAML or JSON file, or a folder of them.")
    List<Path> paths;

    @Option(names = "--dry-run", description = "Check them and show what would change, but save nothing.")
    boolean dryRun;

    public ApplyCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) throws IOException {
        String definitions = new DefinitionFiles(terminal.environment()).read(paths);
        JsonNode reply = api.post(Route.to("apply").with("dryRun", dryRun), Body.yaml(definitions));
        TextTable table = new TextTable();
        for (JsonNode change : reply.path("changes")) {
            table.add(
                    change.path("kind").asText(),
                    change.path("name").asText(),
                    change.path("action").asText());
        }
        server.print(reply, () -> table + (dryRun ? "\nDry run: nothing was saved." : ""));
        server.warn(reply);
        return 0;
    }
}
