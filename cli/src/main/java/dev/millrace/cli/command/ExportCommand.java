package dev.millrace.cli.command;

import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Route;
import dev.millrace.model.definition.Variables;
import dev.millrace.model.json.YamlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Print subscriptions and queries with what they depend on, less secrets, as YAML that apply takes.")
public final class ExportCommand extends ClientCommand {
    @Option(
            names = {"-s", "--subscription"},
            paramLabel = "NAME",
            description = "A subscription to include.")
    List<String> subscriptions = new ArrayList<>();

    @Option(
            names = {"-q", "--query"},
            paramLabel = "NAME",
            description = "A query to include.")
    List<String> queries = new ArrayList<>();

    public ExportCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) {
        String yaml = api.text(
                Route.to("export").withEach("subscription", subscriptions).withEach("query", queries));
        printer.print(Map.of("items", YamlText.documents(yaml)), () -> Variables.escape(yaml));
        return 0;
    }
}
