package dev.millrace.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.CliError;
import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.definition.Variables;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.YamlText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Propose a query that gives a target's columns from a source's, as YAML that apply takes.",
        footer =
                "%nA SHAPE is stream:SUBSCRIPTION.DATASET, table:NAME, or a header row: names with commas between them, quoted as in CSV.")
public final class ExpressCommand extends ClientCommand {
    private static final String STREAM = "stream:";
    private static final String TABLE = "table:";

    @Parameters(paramLabel = "NAME", description = "The name of the query and of its file.")
    String name;

    @Option(names = "--from", required = true, paramLabel = "SHAPE", description = "The source.")
    String source;

    @Option(names = "--to", required = true, paramLabel = "SHAPE", description = "The target.")
    String target;

    @Option(
            names = "--dataset",
            paramLabel = "NAME",
            description = "The dataset that has the columns which --from lists.")
    @Nullable
    String dataset;

    @Mixin
    EngineOption engine;

    private record Columns(String header, @Nullable String dataset) {}

    public ExpressCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) {
        Object from = shape(source);
        if (from instanceof Columns && dataset == null) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "--from lists columns, so name their dataset with --dataset. Or write stream:SUBSCRIPTION.DATASET or table:NAME.");
        }
        JsonNode reply = api.post(
                Route.to("query-express"),
                Body.json(Map.of("name", name, "engine", engine.chosen, "source", from, "target", shape(target))));
        printer.print(reply, () -> Variables.escape(YamlText.write(List.of(reply.path("query")))));
        reply.path("guessed")
                .forEachEntry((column, guess) -> terminal.err()
                        .println("Warning: \"%s\" is filled from %s, whose name is only alike"
                                .formatted(column, guess)));
        reply.path("unmatched")
                .forEach(column -> terminal.err().println("Warning: no column of the source fills " + column));
        reply.path("unused").forEach(column -> terminal.err().println("Note: the target has no place for " + column));
        return 0;
    }

    private Object shape(String text) {
        if (text.startsWith(STREAM)) {
            return StreamName.parse(text.substring(STREAM.length()));
        }
        return text.startsWith(TABLE) ? Map.of("table", text.substring(TABLE.length())) : new Columns(text, dataset);
    }
}
