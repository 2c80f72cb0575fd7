package dev.millrace.config.console.authoring;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.console.form.Wording;
import dev.millrace.config.definition.Editor;
import dev.millrace.config.preview.Inspections;
import dev.millrace.config.preview.Previews;
import dev.millrace.config.preview.Previews.Shown;
import dev.millrace.config.preview.Sample;
import dev.millrace.config.preview.SqlEditor;
import dev.millrace.config.syntax.Syntax;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Json;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.Headers;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries drafts out, and saves nothing. */
@Singleton
final class Trials {
    private static final Previews.Size PREVIEW = new Previews.Size(1000, 10);
    private static final int QUERY_ROWS = 100;

    private final Editor editor;
    private final Previews previews;
    private final SqlEditor sql;
    private final Syntax syntax;
    private final Inspections inspections;

    Trials(Editor editor, Previews previews, SqlEditor sql, Syntax syntax, Inspections inspections) {
        this.editor = editor;
        this.previews = previews;
        this.sql = sql;
        this.syntax = syntax;
        this.inspections = inspections;
    }

    Trial run(Draft draft, String at, Caller caller) {
        caller.require(draft.kind() == Kind.CONNECTION ? Role.OPERATOR : Role.EDITOR, "Trying this out");
        return switch (draft.kind()) {
            case SUBSCRIPTION -> preview(draft.namedCopy(), at, caller);
            case QUERY -> query(draft, caller);
            case CONNECTION -> test(Documents.read(draft.namedCopy()), caller);
            case DATA_MODEL -> throw invalid("", "INVALID_VALUE", "Try a data model in a subscription's preview");
        };
    }

    /** The engine's parser goes first, since it knows where a mistake is. */
    Sample rows(
            Query query,
            JsonNode parameters,
            String subscription,
            @Nullable String replaced,
            int limit,
            Caller caller) {
        syntax.check(query);
        return sql.runInPlaceOf(
                replaced,
                new SqlEditor.Request(
                        query.sql(),
                        query.engine(),
                        parameters,
                        query.inputs(),
                        subscription.isEmpty() ? null : subscription,
                        query.unmasked(),
                        limit),
                caller);
    }

    private Trial query(Draft draft, Caller caller) {
        ObjectNode document = draft.namedCopy();
        document.putObject("output").put("file", "trial_result");
        Editor.Draft checked = editor.draft(List.of(Documents.read(document)), caller);
        Query query = (Query) checked.given().get(0);
        Sample sample = rows(
                query,
                Json.REVEALED.tree(query).path("parameters"),
                draft.subscription(),
                draft.name(),
                (int) Math.min(QUERY_ROWS, requireNonNullElse(query.limit(), Long.MAX_VALUE)),
                caller);
        // The SQL editor lets a result repeat a name, and a job does not.
        Headers.requireDistinct(sample.columns().stream().map(Column::name).toList());
        List<String> notes = checked.definitions().find(Subscription.class, draft.subscription()).stream()
                .flatMap(subscription -> overruled(query, subscription))
                .toList();
        return new Trial("", List.of(new Shown("query", query.name(), query.name(), false, sample)), notes, null);
    }

    private static Stream<String> overruled(Query query, Subscription subscription) {
        return query.parameters().stream()
                .filter(own -> subscription.parameters().stream()
                        .anyMatch(other -> other.name().equals(own.name()) && !other.equals(own)))
                .map(own ->
                        "These rows are for the value that '%s' gives {{%s}}. As in its jobs, that wins over the value in this form."
                                .formatted(subscription.name(), own.name()));
    }

    private Trial test(Definition connection, Caller caller) {
        return new Trial(
                "",
                List.of(),
                List.of(),
                inspections.test(editor.draft(List.of(connection), caller).definitions(), connection.name(), caller));
    }

    /** What comes after the chosen extract or step is left out, so it may be unfinished. */
    private Trial preview(ObjectNode document, String at, Caller caller) {
        document.remove(List.of("publish", "load", "triggers", "notify"));
        boolean one = at.matches("/(extract|steps)/\\d{1,4}") && document.at(at).isObject();
        boolean extract = one && at.startsWith("/extract");
        if (one) {
            JsonPointer pointer = JsonPointer.compile(at);
            ArrayNode items = (ArrayNode) document.at(pointer.head());
            while (items.size() > pointer.last().getMatchingIndex() + 1) {
                items.remove(items.size() - 1);
            }
            if (extract) {
                document.remove("steps");
                items.forEach(item -> ((ObjectNode) item).put("enabled", false));
            }
            document.withObject(pointer).put("enabled", true);
        }
        Previews.Preview preview = previews.run(List.of(Documents.read(document)), null, PREVIEW, caller);
        List<Shown> all = preview.steps();
        // Other warnings may be about the parts that were left out.
        List<String> notes = preview.warnings().stream()
                .filter(warning -> warning.code().startsWith("EXTRACT_"))
                .map(warning -> Wording.of(warning.message()))
                .toList();
        return new Trial(
                one ? at : "",
                one && !extract ? all.subList(Math.max(0, all.size() - 1), all.size()) : all,
                notes,
                null);
    }
}
