package dev.millrace.cli.command;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.CliError;
import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Refusal;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.Amounts;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Put a file into the file area, or replace a table with a CSV file.",
        abbreviateSynopsis = true,
        modelTransformer = FormatOptions.class)
public final class UploadCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The file on this machine.")
    Path file;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PATH",
            description = "Its path in the file area, or a folder that ends in /. Default: the file's name.")
    @Nullable
    String path;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "Replace this lookup table (x__t) or custom table (x__ct).")
    @Nullable
    String table;

    @Spec
    CommandSpec spec;

    public UploadCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) throws IOException {
        if (table == null && !FormatOptions.given(spec).isEmpty()) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "The file area keeps a file as it is. Add --table, or put the options under the extract's 'format'.");
        }
        if (table == null) {
            String folderOrPath = requireNonNullElse(path, "");
            String target = folderOrPath.isEmpty() || folderOrPath.endsWith("/")
                    ? folderOrPath + file.getFileName()
                    : folderOrPath;
            api.put(Route.file(target), Body.file("application/octet-stream", file));
            printer.print(Map.of("path", target), () -> "Uploaded files:" + target);
        } else if (path == null) {
            JsonNode reply = replace(api, table);
            StringBuilder text = new StringBuilder("%s now has %s"
                    .formatted(table, Amounts.rows(reply.path("rows").asLong())));
            for (JsonNode note : reply.path("notes")) {
                text.append('\n').append(withFileName(note.asText(), table));
            }
            printer.print(reply, text::toString);
        } else {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "A file goes to a path or into a table. Leave out '%s' or --table.".formatted(path));
        }
        return 0;
    }

    private JsonNode replace(Api api, String name) throws IOException {
        Resource kind = Resource.ofTable(name);
        if (kind == Resource.REPORTING_TABLE) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "--table %s has no suffix. Write %1$s__t for a lookup table, or %1$s__ct for a custom table."
                            .formatted(name));
        }
        Route route = Route.to(kind.plural(), name);
        for (Map.Entry<String, String> option : FormatOptions.given(spec).entrySet()) {
            route = route.with(option.getKey(), option.getValue());
        }
        try {
            return api.put(route, Body.file("text/csv", file));
        } catch (Refusal refusal) {
            throw new Failure(refusal.code(), withFileName(refusal.getMessage(), name), refusal);
        }
    }

    /** The server knows the file only by the table's name. */
    private String withFileName(String message, String name) {
        return message.replace(name + ".csv", file.toString());
    }
}
