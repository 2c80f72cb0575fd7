package dev.millrace.config.definition;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.Bodies;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Page;
import dev.millrace.api.Role;
import dev.millrace.config.check.FlowCheck;
import dev.millrace.config.key.SecretCheck;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Fields;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.query.Query;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.subscription.Subscription;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Tag(name = "Definitions")
public class DefinitionResource {
    private static final String KIND = "{kinds:connections|data-models|queries|subscriptions}";

    private final DefinitionStore store;
    private final Editor editor;
    private final CurrentCaller caller;

    record Copy(String name) {
        Copy {
            Fields.definitionName(name);
        }
    }

    DefinitionResource(DefinitionStore store, Editor editor, CurrentCaller caller) {
        this.store = store;
        this.editor = editor;
        this.caller = caller;
    }

    @POST
    @Path("apply")
    @Needs(Role.EDITOR)
    @Operation(summary = "Saves several YAML documents, all or none")
    public Applied apply(@RestQuery boolean dryRun, InputStream body) {
        return editor.apply(Bodies.text(body), dryRun, caller.get());
    }

    @GET
    @Path(KIND)
    @Needs(Role.VIEWER)
    @Operation(summary = "Lists the definitions of a kind, by name")
    public Page<ObjectNode> list(String kinds, @RestQuery @Nullable String after, @RestQuery @Nullable Integer limit) {
        DefinitionStore.State state = store.state();
        int size = Page.size(limit);
        List<Key> keys = state.definitions().all(kind(kinds).type()).stream()
                .filter(definition -> after == null || definition.name().compareTo(after) > 0)
                .limit(size + 1L)
                .map(Key::of)
                .toList();
        return Page.of(keys, size, Key::name).map(key -> document(state, key));
    }

    @POST
    @Path(KIND)
    @Needs(Role.EDITOR)
    @Operation(summary = "Saves a definition whose name is new")
    public Response create(String kinds, InputStream body) {
        return saveNew(read(YamlText.document(Bodies.text(body)), kind(kinds), null));
    }

    @GET
    @Path(KIND + "/{name}")
    @Needs(Role.VIEWER)
    @Operation(summary = "Reads a definition, less its secrets. Admins get the values of encrypted parameters")
    public Response get(String kinds, String name) {
        return reply(Response.Status.OK, new Key(kind(kinds), name), List.of());
    }

    @PUT
    @Path(KIND + "/{name}")
    @Needs(Role.EDITOR)
    @Operation(summary = "Saves a definition; with If-Match, only over that revision")
    public Response put(String kinds, String name, @RestHeader("If-Match") @Nullable String ifMatch, InputStream body) {
        return save(
                read(YamlText.document(Bodies.text(body)), kind(kinds), name),
                Preconditions.matching(new Key(kind(kinds), name), ifMatch));
    }

    @DELETE
    @Path(KIND + "/{name}")
    @Needs(Role.EDITOR)
    @Operation(summary = "Deletes a definition that nothing uses")
    public void delete(
            String kinds, String name, @RestQuery boolean force, @RestHeader("If-Match") @Nullable String ifMatch) {
        Key key = new Key(kind(kinds), name);
        editor.delete(key, force, caller.get(), Preconditions.matching(key, ifMatch));
    }

    @POST
    @Path(KIND + "/{name}/copy")
    @Needs(Role.EDITOR)
    @Operation(summary = "Copies a definition to {name}. A subscription's copy is disabled")
    public Response copy(String kinds, String name, InputStream body) {
        String to = Bodies.read(body, Copy.class).name();
        Applied applied = editor.copy(new Key(kind(kinds), name), to, caller.get());
        return reply(Response.Status.CREATED, new Key(kind(kinds), to), applied.warnings());
    }

    @GET
    @Path(KIND + "/{name}/revisions")
    @Needs(Role.VIEWER)
    @Operation(summary = "Lists a definition's revisions, newest first")
    public Page<ObjectNode> revisions(
            String kinds, String name, @RestQuery @Nullable Integer after, @RestQuery @Nullable Integer limit) {
        Key key = new Key(kind(kinds), name);
        List<Saved> revisions =
                store.revisions(key, requireNonNullElse(after, Integer.MAX_VALUE), Page.size(limit) + 1);
        if (revisions.isEmpty() && store.current().find(key).isEmpty()) {
            throw store.current().notFound(key);
        }
        return Page.of(revisions, Page.size(limit), saved -> Integer.toString(saved.revision()))
                .map(Saved::document);
    }

    @POST
    @Path(KIND + "/{name}/revisions/{revision}/restore")
    @Needs(Role.EDITOR)
    @Operation(summary = "Saves an earlier revision as the newest; with If-Match, only over that revision")
    public Response restore(String kinds, String name, int revision, @RestHeader("If-Match") @Nullable String ifMatch) {
        Key key = new Key(kind(kinds), name);
        Saved earlier = store.revisions(key, revision + 1, 1).stream()
                .filter(saved -> saved.revision() == revision)
                .findFirst()
                .orElseThrow(() -> new Failure(
                        CommonError.NOT_FOUND,
                        "%s has no revision %d; choose one from the list of its revisions".formatted(key, revision)));
        return save(UnfilledVariables.escape(earlier.definition()), Preconditions.matching(key, ifMatch));
    }

    private Response saveNew(Definition definition) {
        return save(definition, Preconditions.absent(Key.of(definition)));
    }

    private Response save(Definition definition, Consumer<DefinitionStore.State> precondition) {
        Applied applied = editor.save(List.of(definition), caller.get(), precondition);
        boolean created = applied.changes().get(0).action() == Applied.Action.CREATED;
        return reply(created ? Response.Status.CREATED : Response.Status.OK, Key.of(definition), applied.warnings());
    }

    private Response reply(Response.Status status, Key key, List<Problem> warnings) {
        ObjectNode document = document(store.state(), key);
        if (!warnings.isEmpty()) {
            document.set("warnings", Json.PUBLIC.tree(warnings));
        }
        return Response.status(status)
                .tag(document.path("revision").asText("0"))
                .entity(document)
                .build();
    }

    private ObjectNode document(DefinitionStore.State state, Key key) {
        Definition definition = state.definitions().get(key);
        Saved saved = state.saved().get(key);
        ObjectNode document = saved == null ? Documents.write(definition) : saved.document();
        if (document.has("parameters") && caller.get().is(Role.ADMIN)) {
            document.set("parameters", revealedParameters(definition));
        }
        List<Problem> problems = new ArrayList<>(SecretCheck.problemsOf(definition));
        if (definition instanceof Subscription subscription) {
            problems.addAll(FlowCheck.problemsOf(subscription, state.definitions()));
        }
        if (!problems.isEmpty()) {
            document.set("warnings", Json.PUBLIC.tree(problems));
        }
        if (definition instanceof Query) {
            document.set(
                    "subscriptions",
                    Json.PUBLIC.tree(state.definitions().subscriptionsRunning(key.name()).stream()
                            .map(Subscription::name)
                            .toList()));
        }
        return document;
    }

    /** An unreadable value is left out, so saving what was read keeps it. */
    private static JsonNode revealedParameters(Definition definition) {
        JsonNode parameters = Json.REVEALED.tree(definition).path("parameters");
        parameters.forEach(parameter -> {
            if (!new Secret(parameter.path("value").asText()).isReadable()) {
                ((ObjectNode) parameter).remove("value");
            }
        });
        return parameters;
    }

    /** The path gives the kind and the name, so the body need not. */
    private static Definition read(JsonNode document, Kind kind, @Nullable String name) {
        if (document instanceof ObjectNode object) {
            agree(object, "kind", kind.label());
            agree(object, "name", name);
        }
        return Documents.read(document);
    }

    private static void agree(ObjectNode document, String field, @Nullable String expected) {
        if (expected != null) {
            if (!document.path(field).asText(expected).equals(expected)) {
                throw invalid(
                        field,
                        "INVALID_VALUE",
                        "'%s' must be %s, as in the path; a name never changes, but /copy makes a new one"
                                .formatted(field, expected));
            }
            document.put(field, expected);
        }
    }

    private static Kind kind(String plural) {
        return Kind.ofPlural(plural).orElseThrow();
    }
}
