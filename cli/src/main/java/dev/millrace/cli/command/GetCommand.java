package dev.millrace.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.CliError;
import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.TextTable;
import dev.millrace.model.definition.Variables;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "List definitions, tables or files, or print one as YAML.")
public final class GetCommand extends ClientCommand {
    @Parameters(
            index = "0",
            paramLabel = "KIND",
            completionCandidates = Candidates.Kinds.class,
            description = "files, " + Resource.NAMES + ".")
    String kindName;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NAME",
            description = "The one to print; for files, the folder to list.")
    @Nullable
    String name;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "PART",
            description =
                    "A part of it: revisions; a connection's tables or webhook-secret; a subscription's flow, cursors, streams or schedule.")
    @Nullable
    String part;

    public GetCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) {
        if (kindName.matches("files?")) {
            List<JsonNode> files = api.list(Route.to("files").with("folder", name), Integer.MAX_VALUE);
            printer.print(Map.of("items", files), () -> TextTable.of(files, List.of("path", "bytes", "modifiedAt")));
            return 0;
        }
        Resource kind = Resource.named(kindName);
        if (name == null) {
            List<JsonNode> items = api.list(Route.to(kind.plural()), Integer.MAX_VALUE);
            printer.print(Map.of("items", items), () -> TextTable.of(items, kind.fields()));
        } else {
            JsonNode one = part == null ? api.get(Route.to(kind.plural(), name)) : part(api, kind, name, part);
            printer.print(one, () -> Variables.escape(YamlText.write(List.of(one))));
        }
        return 0;
    }

    private static JsonNode part(Api api, Resource kind, String name, String part) {
        if (!kind.parts().contains(part)) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "'%s' is no part of %s. %s"
                            .formatted(
                                    part,
                                    kind.plural(),
                                    kind.isDefinition()
                                            ? "Choose one of %s.".formatted(String.join(", ", kind.parts()))
                                            : "For the rows, use 'millrace download table:%s'.".formatted(name)));
        }
        Route route = Route.to(kind.plural(), name, part);
        return part.matches("revisions|streams")
                ? Json.PUBLIC.tree(Map.of("items", api.list(route, Integer.MAX_VALUE)))
                : api.get(route);
    }
}
