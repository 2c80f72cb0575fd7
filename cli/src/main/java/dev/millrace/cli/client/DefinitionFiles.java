package dev.millrace.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.cli.CliError;
import dev.millrace.model.definition.Variables;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Located;
import dev.millrace.model.json.YamlText;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads definitions from files and fills each {@code ${NAME}} and {@code ${NAME:-default}} from the environment. A variable is filled in after the
 * YAML has been parsed, so its value needs no quoting and can't change the structure.
 */
public final class DefinitionFiles {
    /** Braces mean something in YAML, so the parser sees private-use characters around the name and, in hexadecimal, the rest. */
    private static final Pattern MARKED = Pattern.compile("\uE000(\\w+)-(\\p{XDigit}*)\uE001");

    private final Map<String, String> environment;

    public DefinitionFiles(Map<String, String> environment) {
        this.environment = environment;
    }

    /** The definitions in these files and folders, as one YAML text. */
    public String read(List<Path> paths) throws IOException {
        return submission(paths).yaml();
    }

    /** The same, with the place of each. */
    public Submission submission(List<Path> paths) throws IOException {
        List<Submission.Entry> documents = new ArrayList<>();
        List<String> mistakes = new ArrayList<>();
        for (Path path : paths) {
            for (Path file : Files.isDirectory(path) ? filesUnder(path) : List.of(path)) {
                try {
                    documents(file).forEach(document -> documents.add(new Submission.Entry(file, document)));
                } catch (CharacterCodingException e) {
                    mistakes.add(file + " is not UTF-8 text. Save it as UTF-8.");
                } catch (Failure failure) {
                    failure.getMessage().lines().forEach(line -> mistakes.add(file + ": " + line));
                }
            }
        }
        if (!mistakes.isEmpty()) {
            throw new Failure(CliError.BAD_ARGUMENT, String.join("\n", mistakes));
        }
        if (documents.isEmpty()) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "%s holds no definition. Name a .yaml, .yml or .json file, or a folder of them."
                            .formatted(paths.get(0)));
        }
        return new Submission(documents);
    }

    /** The definitions in a text, filled in. */
    public String fill(String text) {
        return YamlText.write(documents(text).stream().map(Located::document).toList());
    }

    private static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .filter(file ->
                            folder.relativize(file).toString().matches("(?i)([^./][^/]*/)*[^./][^/]*\\.(ya?ml|json)"))
                    .sorted()
                    .toList();
        }
    }

    private List<Located> documents(Path file) throws IOException {
        String text = Files.readString(file);
        // JSON with an unquoted variable is read as YAML, which can't be indented with tabs.
        return documents(file.toString().endsWith(".json") ? text.replace('\t', ' ') : text);
    }

    private List<Located> documents(String text) {
        String marked = Variables.PATTERN.matcher(text).replaceAll(match -> Matcher.quoteReplacement(mark(match)));
        boolean gainsLines = MARKED.matcher(marked)
                .results()
                .anyMatch(match -> environment.getOrDefault(match.group(1), "").contains("\n"));
        return YamlText.located(marked).stream()
                .map(each -> new Located(
                        Variables.escapeGuarded(filled(each.document())),
                        each.lines(),
                        gainsLines ? Map.of() : each.blocks()))
                .toList();
    }

    private static String mark(MatchResult variable) {
        return variable.group(1).isEmpty()
                ? "\uE000%s-%s\uE001"
                        .formatted(
                                variable.group(2),
                                HexFormat.of().formatHex(variable.group(3).getBytes(UTF_8)))
                : variable.group().substring(1);
    }

    private JsonNode filled(JsonNode node) {
        if (node instanceof ObjectNode object) {
            ObjectNode copy = object.objectNode();
            object.properties().forEach(field -> copy.set(filled(field.getKey()), filled(field.getValue())));
            return copy;
        }
        if (node instanceof ArrayNode array) {
            return array.arrayNode()
                    .addAll(array.valueStream().map(this::filled).toList());
        }
        return node.isTextual() ? TextNode.valueOf(filled(node.textValue())) : node;
    }

    private String filled(String text) {
        return MARKED.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        value(match.group(1), new String(HexFormat.of().parseHex(match.group(2)), UTF_8))));
    }

    /** @param operation what follows the name in the braces */
    private String value(String name, String operation) {
        String value = environment.get(name);
        if (operation.matches(":-[^{]*")) {
            return value == null || value.isEmpty() ? operation.substring(2) : value;
        }
        if (!operation.isEmpty()) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "the variable %s has a form that is not filled. Write ${%1$s} or ${%1$s:-default}, with no braces in the default, or start it with $$ to keep the text as it is."
                            .formatted(name));
        }
        if (value == null) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "the variable %s is not set. Set it, or write $${%1$s} to keep the text as it is.".formatted(name));
        }
        return value;
    }
}
