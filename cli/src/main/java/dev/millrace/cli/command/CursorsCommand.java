package dev.millrace.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.CliError;
import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.TextTable;
import dev.millrace.model.failure.Failure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show how far a subscription's deltas have got, after moving or resetting a cursor.")
public final class CursorsCommand extends ClientCommand {
    @Parameters(paramLabel = "NAME", description = "The subscription.")
    String subscription;

    @Option(
            names = "--set",
            paramLabel = "DATASET=VALUE",
            description = "The next job delivers that dataset's rows at or after this value.")
    Map<String, String> values = new LinkedHashMap<>();

    @Option(names = "--reset", paramLabel = "DATASET", description = "The next job reads all of that dataset.")
    List<String> resets = new ArrayList<>();

    @Option(names = "--reset-all", description = "Reset every cursor, and what 'changes' steps compare with.")
    boolean resetAll;

    @Option(
            names = {"-p", "--parameter"},
            paramLabel = "NAME=VALUE",
            description =
                    "Set or reset the cursor that is kept for this value. Without it, --set takes the saved values and --reset all.")
    Map<String, String> parameters = new LinkedHashMap<>();

    public CursorsCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) {
        Route all = Route.to("subscriptions", subscription, "cursors");
        if (resetAll) {
            api.delete(all);
        }
        List<String> pairs = parameters.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .toList();
        resets.forEach(dataset -> api.delete(cursorOf(dataset).withEach("parameter", pairs)));
        values.forEach((dataset, value) ->
                api.put(cursorOf(dataset), Body.json(Map.of("value", value, "parameters", parameters))));
        List<JsonNode> cursors = api.list(all, Integer.MAX_VALUE);
        List<String> columns = cursors.stream().anyMatch(cursor -> cursor.has("parameters"))
                ? List.of("dataset", "parameters", "value")
                : List.of("dataset", "value");
        printer.print(Map.of("items", cursors), () -> TextTable.of(cursors, columns));
        return 0;
    }

    /** An empty name, as an unset shell variable gives, would address all cursors. */
    private Route cursorOf(String dataset) {
        if (dataset.isBlank()) {
            throw new Failure(CliError.BAD_ARGUMENT, "The dataset's name is empty. Name one, or use --reset-all.");
        }
        return Route.to("subscriptions", subscription, "cursors", dataset);
    }
}
