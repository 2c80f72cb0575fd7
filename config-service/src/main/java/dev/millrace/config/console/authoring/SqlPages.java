package dev.millrace.config.console.authoring;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Role;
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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
            return Templates.sqlAnswer(new Answer(parameters(posted), null, failure.getMessage()));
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
    public TemplateInstance save(MultivaluedMap<String, String> values) {
        Posted posted = new Posted(values);
        return views.page(new Editing(Draft.fresh(Kind.QUERY, document(posted), liveSubscription(posted))));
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
        return trials.rows(
                Json.PUBLIC.bind(document, Query.class), liveSubscription(posted), null, limit, caller.get());
    }

    private ObjectNode document(Posted posted) {
        String sql = posted.text("sql");
        ObjectNode document = JsonNodeFactory.instance
                .objectNode()
                .putNull("name")
                .put("engine", Fields.spelling(posted.constant("engine", Engine.POSTGRES)))
                .put("sql", sql);
        parameters(posted).forEach((name, value) -> {
            if (!value.isEmpty()) {
                document.withArrayProperty("parameters").add(Json.PUBLIC.tree(new Parameter.Text(name, value)));
            }
        });
        if (posted.has("streams")) {
            for (SqlTable table : tables.datasets(posted.text("subscription"))) {
                Input stream = table.stream();
                if (stream != null
                        && Pattern.compile("(?i)\\b(job\"?\\s*\\.\\s*\"?%1$s|%1$s__csv)\\b"
                                        .formatted(Pattern.quote(stream.as())))
                                .matcher(sql)
                                .find()) {
                    document.withArrayProperty("inputs").add(Json.PUBLIC.tree(stream));
                }
            }
        }
        return document;
    }

    private static Map<String, String> parameters(Posted posted) {
        Map<String, String> values = new LinkedHashMap<>();
        Placeholders.names(posted.text("sql")).stream()
                .filter(name -> !Parameters.BUILT_IN.contains(name))
                .forEach(name -> values.put(name, posted.text(PARAMETER + name)));
        return values;
    }

    private static String liveSubscription(Posted posted) {
        return posted.has("streams") ? "" : posted.text("subscription");
    }
}
