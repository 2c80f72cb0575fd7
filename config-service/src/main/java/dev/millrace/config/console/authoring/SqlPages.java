package dev.millrace.config.console.authoring;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.console.form.Wording;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.file.Downloads;
import dev.millrace.config.preview.Sample;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Fields;
import dev.millrace.model.json.Json;
import dev.millrace.model.parameter.Parameter;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.TableReference;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The SQL editor. */
@Path("/sql")
@Produces(MediaType.TEXT_HTML)
@Needs(Role.OPERATOR)
public class SqlPages {
    private static final int SHOWN_ROWS = 500;
    private static final int DOWNLOADED_ROWS = 100_000;
    private static final String PARAMETER = "parameter.";

    private final DefinitionStore store;
    private final SqlTables tables;
    private final Trials trials;
    private final EditorViews views;
    private final CurrentCaller caller;

    public record Browser(Map<String, List<SqlTable>> groups, List<String> words) {}

    /** @param parameters each placeholder of the SQL, with what was typed for it */
    public record Answer(
            Map<String, String> parameters,
            @Nullable Sample sample,
            @Nullable String error) {}

    @CheckedTemplate(basePath = "authoring")
    static class Templates {
        static native TemplateInstance sql(Browser browser, List<String> subscriptions);

        static native TemplateInstance sqlTables(Browser browser);

        static native TemplateInstance sqlAnswer(Answer answer);
    }

    SqlPages(DefinitionStore store, SqlTables tables, Trials trials, EditorViews views, CurrentCaller caller) {
        this.store = store;
        this.tables = tables;
        this.trials = trials;
        this.views = views;
        this.caller = caller;
    }

    @GET
    public TemplateInstance page() {
        return Templates.sql(
                browser(""),
                store.current().all(Subscription.class).stream()
                        .map(Subscription::name)
                        .toList());
    }

    @GET
    @Path("tables")
    public TemplateInstance tables(@RestQuery @DefaultValue("") String subscription) {
        return Templates.sqlTables(browser(subscription));
    }

    @POST
    @Path("run")
    public TemplateInstance run(MultivaluedMap<String, String> values) {
        Posted posted = new Posted(values);
        try {
            return Templates.sqlAnswer(new Answer(parameters(posted), rows(posted, SHOWN_ROWS), null));
        } catch (Failure failure) {
            return Templates.sqlAnswer(new Answer(parameters(posted), null, Wording.of(failure.getMessage())));
        }
    }

    @POST
    @Path("download")
    public Response download(MultivaluedMap<String, String> values) {
        return Downloads.attachment("result.xlsx", new Spreadsheet(rows(new Posted(values), DOWNLOADED_ROWS))::write)
                .build();
    }

    @POST
    @Path("save")
    @Needs(Role.EDITOR)
    public Response save(MultivaluedMap<String, String> values) {
        Posted posted = new Posted(values);
        ObjectNode document = document(posted);
        typed(posted)
                .forEach((name, value) -> document.withArrayProperty("parameters")
                        .add(Json.PUBLIC.tree(new Parameter.Text(name, value))));
        return views.handOver(Editing.unsaved(Draft.fresh(Kind.QUERY, document, posted.text("subscription"))));
    }

    private Browser browser(String subscription) {
        List<SqlTable> all = tables.all(subscription);
        return new Browser(
                all.stream().collect(Collectors.groupingBy(SqlTable::group, LinkedHashMap::new, Collectors.toList())),
                SqlTable.words(all));
    }

    private Sample rows(Posted posted, int limit) {
        if (posted.text("sql").isBlank()) {
            throw new Failure(CommonError.INVALID_REQUEST, "There is nothing to run; type a SELECT, or click a table");
        }
        ObjectNode document = document(posted).put("name", "editor");
        document.putObject("output").put("file", "editor_result");
        String subscription = posted.text("subscription");
        Query query = Json.PUBLIC.bind(document, Query.class);
        if (posted.has("streams")) {
            document.set("inputs", Json.PUBLIC.tree(streamsRead(query, subscription)));
        }
        return trials.rows(
                Json.PUBLIC.bind(document, Query.class),
                Json.PUBLIC.tree(typed(posted)),
                posted.has("streams") ? "" : subscription,
                null,
                limit,
                caller.get());
    }

    private List<Input> streamsRead(Query query, String subscription) {
        List<TableReference> read = SelectStatement.of(query).tables();
        return tables.datasets(subscription).stream()
                .flatMap(table -> Stream.ofNullable(table.stream()))
                .filter(stream -> read.stream().anyMatch(table -> table.isDataset(stream.as())))
                .toList();
    }

    private static ObjectNode document(Posted posted) {
        return JsonNodeFactory.instance
                .objectNode()
                .putNull("name")
                .put("engine", Fields.spelling(posted.constant("engine", Engine.POSTGRES)))
                .put("sql", posted.text("sql"));
    }

    /** They are given as to a job, so they win over the subscription's. */
    private static Map<String, String> typed(Posted posted) {
        Map<String, String> values = parameters(posted);
        values.values().removeIf(String::isEmpty);
        return values;
    }

    private static Map<String, String> parameters(Posted posted) {
        Map<String, String> values = new LinkedHashMap<>();
        Placeholders.names(posted.text("sql")).stream()
                .filter(name -> !Parameters.BUILT_IN.contains(name))
                .forEach(name -> values.put(name, posted.text(PARAMETER + name)));
        return values;
    }
}
