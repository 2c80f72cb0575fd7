package dev.millrace.cli.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rows of text in aligned columns. A column of numbers is aligned on the right. */
public final class TextTable {
    private static final Pattern NUMBER = Pattern.compile("(-?[\\d,.]+( [a-zA-Z]{1,4})?)?");

    private final List<List<String>> rows = new ArrayList<>();
    private final int headers;

    public TextTable(String... header) {
        headers = header.length == 0 ? 0 : 1;
        if (headers == 1) {
            add(header);
        }
    }

    /** A row for each item, with these of its fields. */
    public static TextTable of(List<JsonNode> items, List<String> fields) {
        TextTable table = new TextTable(fields.stream()
                .map(field -> field.replaceAll("([A-Z])", " $1").toUpperCase(Locale.ROOT))
                .toArray(String[]::new));
        items.forEach(item ->
                table.add(fields.stream().map(field -> cell(item.path(field))).toArray(String[]::new)));
        return table;
    }

    private static String cell(JsonNode value) {
        if (value.isObject()) {
            return value.propertyStream()
                    .map(each -> each.getKey() + "=" + each.getValue().asText())
                    .collect(joining(", "));
        }
        return value.isArray() ? value.valueStream().map(JsonNode::asText).collect(joining(", ")) : value.asText("");
    }

    public void add(String... cells) {
        rows.add(Stream.of(cells).map(TextTable::oneLine).toList());
    }

    /** Control characters in data would break the layout, or give orders to the terminal. */
    static String oneLine(String text) {
        return text.replace("\n", "\\n").replaceAll("\\p{Cc}", " ");
    }

    public List<String> lines() {
        List<StringBuilder> lines =
                rows.stream().map(row -> new StringBuilder()).toList();
        for (int column = 0; column < rows.stream().mapToInt(List::size).max().orElse(0); column++) {
            List<String> cells = column(column);
            int width = cells.stream().mapToInt(String::length).max().orElse(0);
            boolean numbers =
                    cells.size() > headers && cells.stream().skip(headers).allMatch(NUMBER.asMatchPredicate());
            for (int row = 0; row < cells.size() && width > 0; row++) {
                String padding = " ".repeat(width - cells.get(row).length());
                lines.get(row)
                        .append(numbers ? padding + cells.get(row) : cells.get(row) + padding)
                        .append("  ");
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).toList();
    }

    private List<String> column(int index) {
        return rows.stream()
                .map(row -> index < row.size() ? row.get(index) : "")
                .toList();
    }

    @Override
    public String toString() {
        return String.join("\n", lines());
    }
}
