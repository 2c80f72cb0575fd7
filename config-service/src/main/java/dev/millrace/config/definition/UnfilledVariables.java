package dev.millrace.config.definition;

import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Variables;
import dev.millrace.model.json.Json;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;

/** Keeps a variable that nobody has filled from being saved as a password, or as another part of a login. */
final class UnfilledVariables {
    private UnfilledVariables() {}

    /** Refuses variables, and reads their escapes. A text that is stored already passes, so what was read can be saved. */
    static Definition resolve(Definition given, Optional<Definition> stored) {
        Set<String> known = new HashSet<>();
        stored.ifPresent(definition -> Variables.changeGuarded(document(definition), (path, text) -> {
            known.add(text);
            return text;
        }));
        JsonNode document = document(given);
        JsonNode resolved =
                Variables.changeGuarded(document, (path, text) -> known.contains(text) ? text : unescape(path, text));
        return resolved.equals(document) ? given : Documents.read(resolved);
    }

    /** What to give for a stored definition, to have it saved as it is under any name. */
    static Definition escape(Definition stored) {
        return Documents.read(Variables.escapeGuarded(document(stored)));
    }

    /** The message leaves out the variable's name, which may be a part of a real password. */
    private static String unescape(String path, String text) {
        return Variables.PATTERN.matcher(text).replaceAll(match -> {
            if (match.group(1).isEmpty()) {
                throw invalid(
                        path,
                        "UNFILLED_VARIABLE",
                        "It holds a variable, which only 'millrace apply' fills; give the value itself, or write $${...} if the value really holds ${...}");
            }
            return Matcher.quoteReplacement(match.group().substring(1));
        });
    }

    private static JsonNode document(Definition definition) {
        return ((ObjectNode) Json.REVEALED.tree(definition))
                .put("kind", definition.kind().label());
    }
}
