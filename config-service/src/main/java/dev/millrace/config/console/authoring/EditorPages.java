package dev.millrace.config.console.authoring;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.console.Redirects;
import dev.millrace.config.console.Refusals;
import dev.millrace.config.console.form.Form;
import dev.millrace.config.definition.Applied;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Editor;
import dev.millrace.config.definition.Key;
import dev.millrace.config.definition.Preconditions;
import dev.millrace.config.definition.Saved;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Creates, edits, copies and deletes definitions of every kind. */
@Path("/")
@Produces(MediaType.TEXT_HTML)
@Needs(Role.EDITOR)
public class EditorPages {
    private static final String KIND = "{kinds:connections|data-models|queries|subscriptions}";

    private final DefinitionStore store;
    private final Editor editor;
    private final Trials trials;
    private final EditorViews views;
    private final CurrentCaller caller;

    @CheckedTemplate(basePath = "authoring")
    static class Templates {
        static native TemplateInstance connectionTypes(List<Form.Type> types);

        static native TemplateInstance builtIn(Connection connection);
    }

    EditorPages(DefinitionStore store, Editor editor, Trials trials, EditorViews views, CurrentCaller caller) {
        this.store = store;
        this.editor = editor;
        this.trials = trials;
        this.views = views;
        this.caller = caller;
    }

    @GET
    @Path("new/" + KIND)
    public TemplateInstance create(String kinds, @RestQuery @Nullable String type, @RestQuery boolean builder) {
        Kind kind = kind(kinds);
        ObjectNode document = JsonNodeFactory.instance.objectNode().putNull("name");
        if (kind == Kind.CONNECTION) {
            List<Form.Type> types = Form.typesOf(Connection.class).stream()
                    .filter(each -> Connection.builtIn().stream()
                            .noneMatch(given ->
                                    Documents.write(given).path("type").asText().equals(each.name())))
                    .toList();
            if (types.stream().noneMatch(each -> each.name().equals(type))) {
                return Templates.connectionTypes(types);
            }
        }
        if (type != null) {
            document.put("type", type);
        }
        if (builder) {
            document.putObject("builder");
        }
        return views.page(new Editing(Draft.fresh(kind, document, "")));
    }

    @GET
    @Path("edit/" + KIND + "/{name}")
    @Needs(Role.VIEWER)
    public TemplateInstance edit(
            String kinds, String name, @RestQuery boolean warnings, @RestQuery @Nullable String datasets) {
        DefinitionStore.State state = store.state();
        Key key = new Key(kind(kinds), name);
        Definition definition = state.definitions().get(key);
        Saved saved = state.saved().get(key);
        if (saved == null) {
            return Templates.builtIn((Connection) definition);
        }
        String subscription =
                key.kind() != Kind.QUERY || !((Query) definition).inputs().isEmpty()
                        ? ""
                        : state.definitions().subscriptionsRunning(name).stream()
                                .map(Subscription::name)
                                .findFirst()
                                .orElse(requireNonNullElse(datasets, ""));
        Editing editing = new Editing(
                new Draft(key.kind(), Documents.write(definition), saved.revision(), subscription, List.of()));
        editing.draft().form().forgetDerivedDefaults();
        if (warnings && caller.get().is(Role.EDITOR)) {
            editing.attempt(
                    () -> editing.noting(editor.draft(List.of(definition), caller.get()).applied().warnings().stream()
                            .map(editing.draft().form()::worded)
                            .map(Problem::fullMessage)
                            .toList()));
        }
        return views.page(editing);
    }

    /** Every button of the form comes here. A viewer may only change tabs. */
    @POST
    @Path("edit/" + KIND)
    @Needs(Role.VIEWER)
    public Response submit(String kinds, MultivaluedMap<String, String> values) {
        Posted posted = new Posted(values);
        Editing editing = Editing.of(kind(kinds), posted, views::pickers);
        List<Response> saved = new ArrayList<>();
        editing.attempt(() -> {
            if (posted.has("save") || posted.has("try")) {
                views.pickers(editing.draft()).builderColumns().requireTypesWhereRanked();
            }
            if (posted.has("save")) {
                saved.add(save(editing.completed(store.current())));
            } else if (posted.has("try")) {
                editing.show(trials.run(editing.completed(store.current()), posted.text("try"), caller.get()));
            } else if (posted.has("show")) {
                editing.show(posted.constant("show", Tab.FORM));
            }
        });
        return saved.isEmpty()
                ? Response.status(editing.problems().isEmpty() ? 200 : 422)
                        .entity(views.form(editing))
                        .build()
                : saved.get(0);
    }

    @POST
    @Path("edit/" + KIND + "/{name}/copy")
    public Response copy(String kinds, String name, @RestForm String to) {
        Refusals.at("to", () -> editor.copy(new Key(kind(kinds), name), Fields.definitionName(to), caller.get()));
        return Redirects.to("/edit/%s/%s".formatted(kinds, to), "This is a copy of %s.".formatted(name));
    }

    /** @param unlink whether the user was shown the subscriptions that a query is taken out of */
    @POST
    @Path("edit/" + KIND + "/{name}/delete")
    public Response delete(String kinds, String name, @RestForm String revision, @RestForm boolean unlink) {
        Key key = new Key(kind(kinds), name);
        editor.delete(key, unlink, caller.get(), Preconditions.matching(key, revision));
        return Redirects.to("/" + kinds, "Deleted %s.".formatted(name));
    }

    private Response save(Draft draft) {
        caller.get().require(Role.EDITOR, "Saving");
        Definition definition = draft.definition();
        Key key = Key.of(definition);
        Applied applied = editor.save(
                List.of(definition),
                caller.get(),
                draft.revision() == null
                        ? Preconditions.absent(key)
                        : Preconditions.matching(key, draft.revision().toString()));
        String page = "/%s/%s".formatted(key.kind().plural(), key.name());
        UriBuilder form = UriBuilder.fromPath("/edit" + page);
        if (!draft.subscription().isEmpty()) {
            form.queryParam("datasets", draft.subscription());
        }
        if (!applied.warnings().isEmpty()) {
            return Redirects.to(form.queryParam("warnings", true).toTemplate(), "Saved, with warnings.");
        }
        return Redirects.to(
                key.kind() == Kind.SUBSCRIPTION ? page : form.toTemplate(),
                applied.changes().get(0).action() == Applied.Action.UNCHANGED ? "Nothing has changed." : "Saved.");
    }

    private static Kind kind(String plural) {
        return Kind.ofPlural(plural).orElseThrow();
    }
}
