package dev.millrace.config.console.definition;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.console.list.Facet;
import dev.millrace.config.console.list.Listing;
import dev.millrace.config.console.list.Lists;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Saved;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Query;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.stream.Stream;

@Path("/")
@Needs(Role.VIEWER)
@Produces(MediaType.TEXT_HTML)
public class DefinitionLists {
    private final DefinitionStore store;
    private final Lists lists;

    public record QueryRow(Query query, Saved saved) {}

    @CheckedTemplate(basePath = "definitions")
    static class Templates {
        static native TemplateInstance queries(Listing<QueryRow> listing);
    }

    DefinitionLists(DefinitionStore store, Lists lists) {
        this.store = store;
        this.lists = lists;
    }

    @GET
    @Path("queries")
    public TemplateInstance queries(UriInfo request) {
        DefinitionStore.State state = store.state();
        Listing<Query> listing = lists.of(
                request,
                state.definitions().all(Query.class),
                Query::name,
                query -> Stream.of(query.title(), query.description(), query.sql()),
                List.of(
                        new Facet<>("engine", "Engine", query -> Fields.spelling(query.engine())),
                        new Facet<>(
                                "direction",
                                "Direction",
                                query -> query.direction() == null ? "both" : Fields.spelling(query.direction())),
                        new Facet<>(
                                "by", "Changed by", query -> saved(state, query).updatedBy())));
        return Templates.queries(listing.map(query -> new QueryRow(query, saved(state, query))));
    }

    private static Saved saved(DefinitionStore.State state, Definition definition) {
        return requireNonNull(state.saved().get(Key.of(definition)));
    }
}
