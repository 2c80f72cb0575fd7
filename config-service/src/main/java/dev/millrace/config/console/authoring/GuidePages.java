package dev.millrace.config.console.authoring;

import static dev.millrace.model.json.Fields.required;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.CurrentCaller;
import dev.millrace.api.Needs;
import dev.millrace.api.Role;
import dev.millrace.config.console.Formats;
import dev.millrace.config.console.form.Wording;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.express.QueryExpress;
import dev.millrace.config.express.Shape;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Json;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Input;
import dev.millrace.model.query.SqlNames;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The wizard and Query Express. Each asks a few questions, and ends in the builder with an unsaved query. */
@Path("/{guide:query-wizard|query-express}")
@Produces(MediaType.TEXT_HTML)
@Needs(Role.EDITOR)
public class GuidePages {
    private final DefinitionStore store;
    private final SqlTables tables;
    private final QueryExpress express;
    private final EditorViews views;
    private final CurrentCaller caller;

    /** The answers so far, and the choices that they lead to. */
    public record Guide(
            String path,
            List<String> subscriptions,
            String subscription,
            boolean streams,
            List<SqlTable> sources,
            @Nullable SqlTable source,
            List<String> columns,
            List<SqlTable> targets,
            String target,
            String headers,
            String name,
            @Nullable Problem problem) {
        public boolean nameRefused() {
            return problem != null && problem.path().equals("name");
        }

        public boolean express() {
            return path.equals("query-express");
        }
    }

    @CheckedTemplate(basePath = "authoring")
    static class Templates {
        static native TemplateInstance guide(Guide guide);
    }

    GuidePages(DefinitionStore store, SqlTables tables, QueryExpress express, EditorViews views, CurrentCaller caller) {
        this.store = store;
        this.tables = tables;
        this.express = express;
        this.views = views;
        this.caller = caller;
    }

    @GET
    public TemplateInstance start(String guide) {
        return Templates.guide(describe(guide, new Posted(Map.of()), null));
    }

    @POST
    public Response answer(String guide, MultivaluedMap<String, String> values) {
        Posted posted = new Posted(values);
        Guide answers = describe(guide, posted, null);
        SqlTable source = answers.source();
        if (!posted.has("finish") || source == null || answers.problem() != null) {
            return Response.ok(Templates.guide(answers)).build();
        }
        try {
            return views.handOver(answers.express() ? map(answers, source) : select(answers, source));
        } catch (Failure refused) {
            return Response.ok(Templates.guide(describe(guide, posted, problemOf(refused))))
                    .build();
        }
    }

    private static Problem problemOf(Failure failure) {
        return failure instanceof InvalidDefinition invalid
                ? invalid.problems().get(0)
                : new Problem("", failure.code().name(), Wording.of(failure.getMessage()));
    }

    private Guide describe(String path, Posted posted, @Nullable Problem problem) {
        String subscription = posted.text("subscription");
        List<SqlTable> stored = tables.stored();
        List<SqlTable> sources = subscription.isEmpty() ? stored : tables.datasets(subscription);
        SqlTable source = sources.stream()
                .filter(table -> table.name().equals(posted.text("source")))
                .findFirst()
                .orElse(null);
        Problem shown = problem;
        try {
            source = source == null ? null : tables.previewed(source, caller.get());
        } catch (Failure unreadable) {
            shown = problemOf(unreadable);
        }
        return new Guide(
                path,
                store.current().all(Subscription.class).stream()
                        .map(Subscription::name)
                        .toList(),
                subscription,
                posted.has("streams"),
                sources,
                source,
                source == null
                        ? List.of()
                        : source.columnNames().stream()
                                .filter(posted.all("column")::contains)
                                .toList(),
                stored,
                posted.text("target"),
                posted.text("headers"),
                posted.text("name"),
                shown);
    }

    private static Editing select(Guide answers, SqlTable source) {
        SqlNames.checkFile(required(answers.name(), "name"), "name");
        ObjectNode query = JsonNodeFactory.instance.objectNode().put("name", answers.name());
        ObjectNode builder = query.putObject("builder");
        answers.columns()
                .forEach(column ->
                        builder.withArrayProperty("select").addObject().put("column", column));
        builder.putObject("from").put("table", source.name());
        query.putObject("output").put("file", answers.name());
        return Editing.unsaved(draft(query, answers, source));
    }

    /** Unless streams were asked for, the query reads the dataset of the job that it is a step of. */
    private static Draft draft(ObjectNode query, Guide answers, SqlTable source) {
        Input stream = source.stream();
        if (stream == null || !answers.streams()) {
            return Draft.fresh(Kind.QUERY, query, answers.subscription());
        }
        query.putArray("inputs").add(Json.PUBLIC.tree(stream));
        Draft draft = Draft.fresh(Kind.QUERY, query, "");
        draft.form().forgetDerivedDefaults();
        return draft;
    }

    private Editing map(Guide answers, SqlTable source) {
        Input stream = source.stream();
        QueryExpress.Proposal proposal = express.propose(new QueryExpress.Request(
                answers.name(),
                Engine.POSTGRES,
                stream == null
                        ? new Shape.OfTable(source.name())
                        : new Shape.OfColumns(source.columnNames(), stream.dataset()),
                answers.target().isEmpty()
                        ? new Shape.OfHeader(answers.headers(), null)
                        : new Shape.OfTable(answers.target())));
        List<String> notes = new ArrayList<>();
        if (!proposal.guessed().isEmpty()) {
            notes.add("Check these guesses, whose names are only alike: %s."
                    .formatted(Formats.commas(proposal.guessed().entrySet().stream()
                            .map(guess -> "%s from %s".formatted(guess.getKey(), guess.getValue()))
                            .toList())));
        }
        if (!proposal.unmatched().isEmpty()) {
            notes.add("Nothing in the source matches %s, which will be empty."
                    .formatted(Formats.commas(proposal.unmatched())));
        }
        if (!proposal.unused().isEmpty()) {
            notes.add("Not used from the source: %s.".formatted(Formats.commas(proposal.unused())));
        }
        return Editing.unsaved(draft((ObjectNode) proposal.query(), answers, source))
                .noting(notes);
    }
}
