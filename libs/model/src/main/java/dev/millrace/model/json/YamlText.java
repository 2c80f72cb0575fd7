package dev.millrace.model.json;

import static dev.millrace.model.json.BoundedYaml.MAX_DEPTH;
import static dev.millrace.model.json.BoundedYaml.MAX_NODES;
import static dev.millrace.model.json.BoundedYaml.place;
import static dev.millrace.model.json.Fields.invalid;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * YAML, and so JSON, as trees. A scalar keeps the text that its author typed: {@code 007}, {@code 1.50} and {@code no}
 * are not reinterpreted. Only plain whole numbers, true, false and null get a type.
 */
public final class YamlText {

    private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,17}");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private int nodes;
    private final Map<String, Integer> lines = new HashMap<>();
    private final Map<String, Integer> blocks = new HashMap<>();
    private final List<Problem> repeats = new ArrayList<>();

    private YamlText() {}

    /** The documents in the text, less empty ones. */
    public static List<JsonNode> documents(String text) {
        return read(JsonText.asYaml(text).orElse(text)).stream()
                .map(Located::document)
                .toList();
    }

    /** The same, with their lines. */
    public static List<Located> located(String text) {
        return JsonText.asYaml(text)
                .map(yaml -> List.of(new Located(read(yaml).get(0).document(), JsonText.lines(text), Map.of())))
                .orElseGet(() -> read(text));
    }

    private static List<Located> read(String yaml) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setNestingDepthLimit(Integer.MAX_VALUE);
        Composer composer = new Composer(new BoundedYaml(yaml, options), new Resolver(), options);
        YamlText reader = new YamlText();
        List<Located> documents = new ArrayList<>();
        try {
            while (composer.checkNode()) {
                Node document = composer.getNode();
                reader.lines.clear();
                reader.blocks.clear();
                JsonNode tree = reader.tree(document, "", 0);
                documents.add(new Located(tree, Map.copyOf(reader.lines), Map.copyOf(reader.blocks)));
            }
        } catch (MarkedYAMLException e) {
            // The library's own message quotes the line, which may hold a secret.
            throw invalid(
                    "",
                    "YAML_SYNTAX",
                    "%s: %s; check the indentation and brackets there, and put quotes around a value that starts with *, @ or {{"
                            .formatted(place(e.getProblemMark()), e.getProblem()));
        } catch (YAMLException e) {
            throw invalid("", "YAML_SYNTAX", "The text is not YAML or JSON: " + e.getMessage());
        }
        if (!reader.repeats.isEmpty()) {
            throw new InvalidDefinition(reader.repeats);
        }
        documents.removeIf(each -> each.document().isNull());
        return documents;
    }

    /** The only document in the text; an empty mapping if there is none. */
    public static JsonNode document(String text) {
        List<JsonNode> documents = documents(text);
        if (documents.size() > 1) {
            throw invalid(
                    "",
                    "INVALID_VALUE",
                    "This takes one document, but there are %d; send several to /apply".formatted(documents.size()));
        }
        return documents.isEmpty() ? NODES.objectNode() : documents.get(0);
    }

    public static String write(List<? extends JsonNode> documents) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        return new Yaml(options)
                .dumpAll(documents.stream()
                        .map(document -> Json.PUBLIC.mapper().convertValue(document, Object.class))
                        .iterator());
    }

    /** Aliases can make the tree far larger than the text. */
    private JsonNode tree(Node node, String path, int depth) {
        if (++nodes > MAX_NODES || depth > MAX_DEPTH) {
            throw invalid(
                    path,
                    "TOO_LARGE",
                    "The text holds more than %d values or %d levels; split it".formatted(MAX_NODES, MAX_DEPTH));
        }
        lines.putIfAbsent(path, node.getStartMark().getLine() + 1);
        if (node instanceof ScalarNode scalar) {
            if (scalar.getScalarStyle() == DumperOptions.ScalarStyle.LITERAL) {
                blocks.put(path, scalar.getStartMark().getLine() + 2);
            }
            return scalar(scalar, path);
        }
        if (node instanceof SequenceNode sequence) {
            ArrayNode array = NODES.arrayNode();
            sequence.getValue().forEach(item -> array.add(tree(item, path + "[" + array.size() + "]", depth + 1)));
            return array;
        }
        ObjectNode object = NODES.objectNode();
        for (NodeTuple entry : ((MappingNode) node).getValue()) {
            String where = place(entry.getKeyNode().getStartMark());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw invalid(
                        path, "YAML_SYNTAX", where + ": a key must be text; put a value that starts with {{ in quotes");
            }
            String inner = Located.inner(path, key.getValue());
            lines.put(inner, key.getStartMark().getLine() + 1);
            if (object.replace(key.getValue(), tree(entry.getValueNode(), inner, depth + 1)) != null) {
                String way = path.isEmpty() ? "remove one, or put a line of --- between two definitions" : "remove one";
                repeats.add(new Problem(
                        inner, "REPEATED_KEY", "%s: '%s' stands twice; %s".formatted(where, key.getValue(), way)));
            }
        }
        return object;
    }

    private static JsonNode scalar(ScalarNode scalar, String path) {
        String text = scalar.getValue();
        if (text.indexOf('\0') >= 0) {
            throw invalid(path, "INVALID_VALUE", "The value holds a NUL character; remove it");
        }
        if (scalar.getTag().equals(Tag.NULL)) {
            return NODES.nullNode();
        }
        if (scalar.getTag().equals(Tag.BOOL) && (text.equals("true") || text.equals("false"))) {
            return NODES.booleanNode(Boolean.parseBoolean(text));
        }
        if (scalar.getTag().equals(Tag.INT) && WHOLE_NUMBER.matcher(text).matches()) {
            long number = Long.parseLong(text);
            return number == (int) number ? NODES.numberNode((int) number) : NODES.numberNode(number);
        }
        return NODES.textNode(text);
    }
}
