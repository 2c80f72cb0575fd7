package dev.millrace.config.console.authoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.config.console.form.Form;
import dev.millrace.config.definition.Key;
import dev.millrace.model.builder.Builder;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.query.Engine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A definition that is being edited. It lives in the page, so the server keeps nothing between two clicks.
 *
 * @param revision the one that the editing started from; null for a new definition
 * @param subscription the one whose datasets a query is tried on; empty for none
 * @param columns those that the last preview showed, to suggest in steps
 */
public record Draft(
        Kind kind, ObjectNode document, @Nullable Integer revision, String subscription, List<String> columns) {
    /** A builder's SQL is left out: it would go stale in the YAML tab, and a change to it there would be ignored. */
    public Draft {
        if (document.hasNonNull("builder") && document.path("sql").asText().contains(Builder.NOTICE)) {
            document = document.deepCopy().without("sql");
        }
    }

    static Draft fresh(Kind kind, ObjectNode document, String subscription) {
        ObjectNode headed = document.objectNode().put("kind", kind.label());
        return new Draft(kind, headed.setAll(document), null, subscription, List.of());
    }

    public String name() {
        return document.path("name").asText("");
    }

    public String json() {
        return document.toString();
    }

    public String yaml() {
        return YamlText.write(List.of(document));
    }

    public boolean hasBuilder() {
        return document.hasNonNull("builder");
    }

    Key key() {
        return new Key(kind, name());
    }

    Form form() {
        return new Form(kind.type(), document);
    }

    Definition definition() {
        return Documents.read(document);
    }

    /** For trying out a draft that has no name yet. */
    ObjectNode namedCopy() {
        return name().isEmpty() ? document.deepCopy().put("name", "draft") : document.deepCopy();
    }

    String generatedSql() {
        try {
            Engine engine = document.hasNonNull("engine")
                    ? Json.PUBLIC.bind(document.get("engine"), Engine.class)
                    : Engine.POSTGRES;
            return Json.PUBLIC.bind(document.path("builder"), Builder.class).sql(engine);
        } catch (InvalidDefinition e) {
            throw new InvalidDefinition(e.problems().stream()
                    .map(problem -> problem.under("builder"))
                    .toList());
        }
    }

    Draft with(ObjectNode other) {
        return new Draft(kind, other, revision, subscription, columns);
    }

    Draft suggesting(List<String> seen) {
        return new Draft(kind, document, revision, subscription, seen);
    }
}
