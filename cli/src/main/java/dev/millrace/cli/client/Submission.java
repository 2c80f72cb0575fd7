package dev.millrace.cli.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Located;
import dev.millrace.model.json.YamlText;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Definitions on their way to the server. It remembers their files, so that each problem is shown at its line. */
public record Submission(List<Entry> entries) {
    /** The server counts from the start of the query, filter or rule. */
    private static final Pattern PLACE_IN_SQL = Pattern.compile("\\bLine (\\d{1,9}), column \\d+");

    record Entry(Path file, Located source) {}

    public String yaml() {
        return YamlText.write(
                entries.stream().map(entry -> entry.source().document()).toList());
    }

    public JsonNode post(Api api, Route route) {
        try {
            return api.post(route, Body.yaml(yaml()));
        } catch (Refusal refusal) {
            throw refusal.describedBy(this::describe);
        }
    }

    /** The problem after its file and line, if it is about one of these definitions. */
    public String describe(Problem problem) {
        String places = IntStream.range(0, entries.size())
                .filter(index -> isAbout(problem, index))
                .mapToObj(index -> place(entries.get(index), problem))
                .collect(joining(" or "));
        if (places.isEmpty()) {
            return problem.toString();
        }
        String message = PLACE_IN_SQL.matcher(problem.message()).replaceFirst("$0 within the SQL");
        return places + ": " + new Problem(problem.definition(), problem.path(), problem.code(), message);
    }

    private boolean isAbout(Problem problem, int index) {
        return Documents.label(entries.get(index).source().document(), index).equals(problem.definition());
    }

    private static String place(Entry entry, Problem problem) {
        Matcher inSql = PLACE_IN_SQL.matcher(problem.message());
        Integer block = entry.source().blocks().get(problem.path());
        if (block != null && inSql.find()) {
            return entry.file() + ":" + (block + Integer.parseInt(inSql.group(1)) - 1);
        }
        OptionalInt line = entry.source().line(problem.path());
        return entry.file() + (line.isPresent() ? ":" + line.getAsInt() : "");
    }
}
