package dev.millrace.config.console.data;

import static dev.millrace.model.json.Fields.required;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.console.Formats;
import dev.millrace.config.console.Redirects;
import dev.millrace.config.console.Refusals;
import dev.millrace.config.console.list.Facet;
import dev.millrace.config.console.list.Listing;
import dev.millrace.config.console.list.Lists;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Key;
import dev.millrace.config.table.TableReaders;
import dev.millrace.config.table.TableResource;
import dev.millrace.config.token.LookupPass;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Fields;
import dev.millrace.model.json.Json;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableInfo;
import dev.millrace.reporting.TableKind;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.multipart.FileUpload;
import org.jspecify.annotations.Nullable;

@Path("/")
@Needs(Role.VIEWER)
@Produces(MediaType.TEXT_HTML)
public class TablePages {
    private final TableResource api;
    private final Reporting reporting;
    private final DefinitionStore definitions;
    private final Lists lists;
    private final LookupPass pass;

    @CheckedTemplate(basePath = "data")
    static class Templates {
        static native TemplateInstance tables(Listing<TableInfo> listing);

        static native TemplateInstance table(TableInfo table, TableKind kind, List<Key> readers);

        static native TemplateInstance found(@Nullable String value);
    }

    TablePages(TableResource api, Reporting reporting, DefinitionStore definitions, Lists lists, LookupPass pass) {
        this.api = api;
        this.reporting = reporting;
        this.definitions = definitions;
        this.lists = lists;
        this.pass = pass;
    }

    @GET
    @Path("tables")
    public TemplateInstance list(UriInfo request) {
        List<TableInfo> all = Arrays.stream(TableKind.values())
                .flatMap(kind -> reporting.catalog().list(kind, "", Integer.MAX_VALUE).stream())
                .toList();
        return Templates.tables(lists.of(
                request,
                all,
                TableInfo::name,
                table -> Stream.of(table.description(), table.subscription(), table.query()),
                List.of(new Facet<>("kind", "Kind", table -> Fields.spelling(TableKind.of(table.name()))))));
    }

    @GET
    @Path("tables/{name}")
    public TemplateInstance details(String name) {
        return Templates.table(
                api.get(kind(name), name), TableKind.of(name), TableReaders.of(definitions.current(), name));
    }

    @GET
    @Path("tables/{name}/rows")
    @Needs(Role.OPERATOR)
    public Response rows(String name) {
        return api.rows(kind(name), name);
    }

    @POST
    @Path("tables")
    @Needs(Role.EDITOR)
    public Response upload(
            @RestForm @DefaultValue("") String name,
            @RestForm @DefaultValue("__t") String suffix,
            @RestForm @DefaultValue("") String description,
            @RestForm @DefaultValue("") String encoding,
            @RestForm @Nullable FileUpload file)
            throws IOException {
        String table = name.endsWith(suffix) ? name : name + suffix;
        SourceFormat format = Json.PUBLIC.bind(
                Json.PUBLIC.tree(encoding.isBlank() ? Map.of() : Map.of("encoding", encoding)), SourceFormat.class);
        try (InputStream csv = Files.newInputStream(required(file, "file").uploadedFile())) {
            TableResource.Upload stored = Refusals.at(
                    "file",
                    () -> api.upload(kind(table), table, description.isBlank() ? null : description, format, csv),
                    "name");
            return Redirects.to(
                    "/tables/" + table,
                    "Stored " + Formats.counted(stored.table().rows(), "row") + "."
                            + stored.notes().stream()
                                    .map(note -> " " + note + ".")
                                    .collect(joining()));
        }
    }

    @POST
    @Path("tables/{name}/lookup")
    @Needs(Role.OPERATOR)
    public TemplateInstance lookUp(
            String name,
            @RestForm @DefaultValue("") String select,
            @RestForm @DefaultValue("") String by,
            @RestForm @DefaultValue("") String key) {
        String request = Json.PUBLIC.write(Map.of("select", select, "by", List.of(by), "keys", List.of(List.of(key))));
        Response reply = api.lookUp(name, pass.authorization(), new ByteArrayInputStream(request.getBytes(UTF_8)));
        JsonNode answer = Json.PUBLIC.read(new String((byte[]) reply.getEntity(), UTF_8), JsonNode.class);
        if (reply.getStatus() != 200) {
            throw new Failure(CommonError.INVALID_REQUEST, answer.path("detail").asText());
        }
        return Templates.found(answer.at("/values/0").textValue());
    }

    /** @param force whether the user was told that definitions read the table */
    @POST
    @Path("tables/{name}/delete")
    @Needs(Role.EDITOR)
    public Response delete(String name, @RestQuery boolean force) {
        api.delete(kind(name), name, force);
        return Redirects.to("/tables", "Deleted " + name + ".");
    }

    private static String kind(String table) {
        return Fields.spelling(TableKind.of(table)) + "-tables";
    }
}
