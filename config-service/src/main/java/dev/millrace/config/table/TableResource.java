package dev.millrace.config.table;

import static dev.millrace.model.json.Fields.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.Bodies;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.Role;
import dev.millrace.config.Suggestions;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Key;
import dev.millrace.config.file.Downloads;
import dev.millrace.config.job.Errands;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.StillUsed;
import dev.millrace.model.json.Fields;
import dev.millrace.model.json.Json;
import dev.millrace.model.query.SqlNames;
import dev.millrace.model.stage.Results;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableInfo;
import dev.millrace.reporting.TableKind;
import dev.millrace.store.RowWriter;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Tag(name = "Tables")
public class TableResource {
    private static final String FORMAT_OPTION = "format.";
    private static final String TABLES = "{kind:lookup-tables|custom-tables|reporting-tables}";

    private static final int MAX_COMPARED = 2_000;

    private final Reporting reporting;
    private final DefinitionStore definitions;
    private final Errands errands;
    private final LookupRelay lookups;
    private final CurrentCaller caller;

    /** @param notes what a job's report would say of the file */
    public record Upload(
            @JsonUnwrapped TableInfo table,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notes) {}

    TableResource(
            Reporting reporting,
            DefinitionStore definitions,
            Errands errands,
            LookupRelay lookups,
            CurrentCaller caller) {
        this.reporting = reporting;
        this.definitions = definitions;
        this.errands = errands;
        this.lookups = lookups;
        this.caller = caller;
    }

    @GET
    @Path(TABLES)
    @Needs(Role.VIEWER)
    @Operation(summary = "Lists the tables of a kind, by name")
    public Page<TableInfo> list(String kind, @RestQuery @Nullable String after, @RestQuery @Nullable Integer limit) {
        int size = Page.size(limit);
        return Page.of(
                reporting.catalog().list(kind(kind), requireNonNullElse(after, ""), size + 1), size, TableInfo::name);
    }

    @GET
    @Path(TABLES + "/{name}")
    @Needs(Role.VIEWER)
    @Operation(summary = "Describes a table, and says what wrote it last")
    public TableInfo get(String kind, String name) {
        return find(kind, name, reporting.catalog()::describe);
    }

    @GET
    @Path(TABLES + "/{name}/rows")
    @Needs(Role.OPERATOR)
    @Operation(summary = "Downloads a table as CSV, with opted-out records masked")
    public Response rows(String kind, String name) {
        get(kind, name);
        return Downloads.fromDatabase(name + ".csv", out -> {
            // A version from before the wait for a turn may have been dropped.
            TableVersion version = find(kind, name, reporting.catalog()::version);
            out.write(RowWriter.line(version.columnNames()).getBytes(UTF_8));
            reporting.copyOut(version, true, out);
        });
    }

    @PUT
    @Path(TABLES + "/{name}")
    @Needs(Role.EDITOR)
    @Operation(
            summary =
                    "Replaces a lookup or custom table with a CSV file; takes an extract's format options, as in ?format.encoding=windows-1252")
    public Upload put(
            String kind, String name, @RestQuery @Nullable String description, @Context UriInfo uri, InputStream csv) {
        return upload(kind, name, description, format(uri), csv);
    }

    public Upload upload(String kind, String name, @Nullable String description, SourceFormat format, InputStream csv) {
        String suffix = kind(kind).suffix();
        if (suffix.isEmpty()) {
            throw new Failure(
                    CommonError.INVALID_REQUEST,
                    "Only a subscription's 'load' fills a reporting table; upload to a lookup table (x__t) or a custom table (x__ct)");
        }
        if (!name.endsWith(suffix)) {
            throw invalid(
                    "name",
                    "INVALID_NAME",
                    "The name of a %s table ends with %s".formatted(Fields.spelling(kind(kind)), suffix));
        }
        SqlNames.checkTable(name.substring(0, name.length() - suffix.length()), "name");
        Results results = errands.upload(name, description, format, csv, caller.get());
        return new Upload(
                get(kind, name),
                results.extracts().stream()
                        .flatMap(extract -> extract.notes().stream())
                        .toList());
    }

    /** The options are spelled as the messages about a file spell them. */
    private static SourceFormat format(UriInfo uri) {
        ObjectNode options = JsonNodeFactory.instance.objectNode();
        uri.getQueryParameters().forEach((parameter, values) -> {
            if (parameter.startsWith(FORMAT_OPTION)) {
                options.put(parameter.substring(FORMAT_OPTION.length()), values.get(0));
            }
        });
        return Json.PUBLIC.bind(options, SourceFormat.class);
    }

    @DELETE
    @Path(TABLES + "/{name}")
    @Needs(Role.EDITOR)
    @Operation(summary = "Deletes a table; one that queries or rules read, only with force")
    public void delete(String kind, String name, @RestQuery boolean force) {
        TableInfo table = get(kind, name);
        List<Key> readers = TableReaders.of(definitions.current(), table.name());
        if (!force && !readers.isEmpty()) {
            throw new StillUsed(
                    "Table '%s' is read by %s; change those first, or delete with force, after which their jobs fail"
                            .formatted(name, readers.stream().map(Key::toString).collect(joining(", "))),
                    readers.stream().map(Key::name).toList());
        }
        reporting.catalog().delete(name);
    }

    @POST
    @Path("lookup-tables/{name}/lookup")
    @Needs(Role.OPERATOR)
    @Operation(summary = "Gives a column's value for each of a batch of keys: {select, by, keys, all}")
    public Response lookUp(String name, @RestHeader String authorization, InputStream body) {
        if (!TableKind.LOOKUP.allows(name)) {
            throw notFound(TableKind.LOOKUP, name);
        }
        Response reply = lookups.forward(name, authorization, Bodies.text(body));
        if (reply.getStatusInfo().toEnum() == Response.Status.NOT_FOUND) {
            throw notFound(TableKind.LOOKUP, name);
        }
        return reply;
    }

    private <T> T find(String path, String name, Function<String, Optional<T>> catalog) {
        TableKind kind = kind(path);
        return Optional.of(name).filter(kind::allows).flatMap(catalog).orElseThrow(() -> notFound(kind, name));
    }

    /** Every role may list tables, so the message can name others. */
    private Failure notFound(TableKind kind, String name) {
        if (!name.endsWith(kind.suffix())) {
            return kind.notFound(name);
        }
        List<String> names = reporting.catalog().list(kind, "", MAX_COMPARED).stream()
                .map(TableInfo::name)
                .toList();
        return Suggestions.notFound(Fields.spelling(kind) + " table", name, names);
    }

    private static TableKind kind(String path) {
        return TableKind.valueOf(path.replace("-tables", "").toUpperCase(Locale.ROOT));
    }
}
