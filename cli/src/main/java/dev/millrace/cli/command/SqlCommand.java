package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.Rows;
import dev.millrace.model.query.Engine;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run one SELECT on the reporting tables, or on a subscription's data, and print its first rows.")
public final class SqlCommand extends ClientCommand {
    @Parameters(paramLabel = "SQL", description = "The statement, or - to read it from standard input.")
    String sql;

    @Mixin
    EngineOption engine;

    @Option(
            names = {"-s", "--subscription"},
            paramLabel = "NAME",
            description = "Read this subscription's datasets as job.x.")
    @Nullable
    String subscription;

    @Option(
            names = {"-p", "--parameter"},
            paramLabel = "NAME=VALUE",
            description = "The value of a {{name}}.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--input",
            paramLabel = "AS=SUBSCRIPTION.DATASET",
            description = "Read that dataset's latest stream as job.AS.")
    Map<String, String> inputs = new LinkedHashMap<>();

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "How many rows to print. Default: 1000.")
    @Nullable
    Integer limit;

    @Option(names = "--unmasked", description = "Show opted-out records in clear. For admins.")
    boolean unmasked;

    private record Request(
            String sql,
            Engine engine,
            @Nullable String subscription,
            Map<String, String> parameters,
            List<Map<String, String>> inputs,
            @Nullable Integer limit,
            boolean unmasked) {}

    public SqlCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) throws IOException {
        String statement = sql.equals("-") ? new String(terminal.in().readAllBytes(), UTF_8) : sql;
        var request = new Request(
                statement,
                engine.chosen,
                subscription,
                parameters,
                inputs.entrySet().stream().map(SqlCommand::input).toList(),
                limit,
                unmasked);
        JsonNode reply = api.post(Route.to("sql"), Body.json(request));
        printer.print(reply, () -> Api.as(reply, Rows.class));
        return 0;
    }

    private static Map<String, String> input(Map.Entry<String, String> option) {
        StreamName stream = StreamName.parse(option.getValue());
        return Map.of("as", option.getKey(), "subscription", stream.subscription(), "dataset", stream.dataset());
    }
}
