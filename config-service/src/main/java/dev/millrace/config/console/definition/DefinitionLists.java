package dev.millrace.config.console.definition;

import static java.util.stream.Collectors.toMap;

import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.Control;
import dev.millrace.config.console.list.Facet;
import dev.millrace.config.console.list.Listing;
import dev.millrace.config.console.list.Lists;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Saved;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.job.JobState;
import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Path("/")
@Needs(Role.VIEWER)
@Produces(MediaType.TEXT_HTML)
public class DefinitionLists {
    private final DefinitionStore store;
    private final Lists lists;

    /** {@code saved} is null for a built-in connection. */
    public record Row(
            Definition definition,
            String href,
            List<String> tags,
            @Nullable Saved saved,
            @Nullable LastJob lastJob) {}

    public record LastJob(String subscription, String id, String state) {
        public JobState outcome() {
            return JobState.valueOf(state);
        }
    }

    public record Heading(String title, String noun, String plural, String icon, String purpose, boolean adminOnly) {}

    @CheckedTemplate(basePath = "definitions")
    static class Templates {
        static native TemplateInstance list(Heading heading, Listing<Row> listing);
    }

    DefinitionLists(DefinitionStore store, Lists lists) {
        this.store = store;
        this.lists = lists;
    }

    @GET
    @Path("subscriptions")
    public TemplateInstance subscriptions(UriInfo request) {
        return list(
                request,
                Subscription.class,
                new Heading(
                        "Subscriptions",
                        "subscription",
                        "subscriptions",
                        "flow",
                        "A subscription takes data, runs steps on it and delivers the result.",
                        false),
                List.of(
                        new Facet<>("type", "Type", each -> Fields.spelling(each.type())),
                        new Facet<>("system", "System", Subscription::system),
                        new Facet<>(
                                "status",
                                "Status",
                                each -> !each.enabled() ? "disabled" : each.testMode() ? "test mode" : "enabled")));
    }

    @GET
    @Path("queries")
    public TemplateInstance queries(UriInfo request) {
        return list(
                request,
                Query.class,
                new Heading(
                        "Queries",
                        "query",
                        "queries",
                        "query",
                        "A query turns extracted data into a file, a lookup table or a custom table.",
                        false),
                List.of(
                        new Facet<>("engine", "Engine", each -> Fields.spelling(each.engine())),
                        new Facet<>(
                                "direction",
                                "Direction",
                                each -> each.direction() == null ? null : Fields.spelling(each.direction()))));
    }

    @GET
    @Path("connections")
    public TemplateInstance connections(UriInfo request) {
        return list(
                request,
                Connection.class,
                new Heading(
                        "Connections",
                        "connection",
                        "connections",
                        "database",
                        "The databases, folders and servers that data comes from and goes to.",
                        true),
                List.of(new Facet<>(
                        "type",
                        "Type",
                        each -> Documents.write(each).path("type").asText())));
    }

    @GET
    @Path("data-models")
    public TemplateInstance dataModels(UriInfo request) {
        return list(
                request,
                DataModel.class,
                new Heading(
                        "Data models",
                        "data model",
                        "data-models",
                        "model",
                        "A data model tells how master data hangs together, and who has opted out.",
                        true),
                List.of(new Facet<>("connection", "Connection", DataModel::connection)));
    }

    private <T extends Definition> TemplateInstance list(
            UriInfo request, Class<T> type, Heading heading, List<Facet<T>> facets) {
        DefinitionStore.State state = store.state();
        Listing<T> listing = lists.of(
                request,
                state.definitions().all(type),
                Definition::name,
                each -> Stream.of(each.title(), each.description(), each instanceof Query query ? query.sql() : null),
                facets);
        boolean runs = type == Subscription.class;
        Map<String, LastJob> lastJobs =
                runs ? lastJobs(listing.map(Definition::name).items()) : Map.of();
        return Templates.list(
                heading,
                listing.map(each -> new Row(
                        each,
                        (runs ? "/" : "/edit/") + heading.plural() + "/" + each.name(),
                        facets.stream()
                                .map(facet -> facet.value().apply(each))
                                .filter(Objects::nonNull)
                                .toList(),
                        state.saved().get(Key.of(each)),
                        lastJobs.get(each.name()))));
    }

    private static Map<String, LastJob> lastJobs(List<String> subscriptions) {
        return Control.call(() -> Control.select(LastJob.class, """
                SELECT last.* FROM unnest(string_to_array(?1, ' ')) AS name, LATERAL (
                  SELECT subscription, id, state FROM job WHERE subscription = name AND purpose = 'RUN' ORDER BY number DESC LIMIT 1) last
                """, String.join(" ", subscriptions))).stream()
                .collect(toMap(LastJob::subscription, job -> job));
    }
}
