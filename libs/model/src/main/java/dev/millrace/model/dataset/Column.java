package dev.millrace.model.dataset;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of a dataset. {@code type} is a PostgreSQL type name, such as {@code numeric(8,2)}; values are always text.
 *
 * @param numbersAsText true for a text column that a step made of numbers, so that it is not ranked as text by accident
 */
public record Column(String name, String type, @Nullable Boolean numbersAsText) {
    /** The column of a dataset of changes that holds {@code insert}, {@code update} or {@code delete}. */
    public static final String CHANGE = "_change";

    private static final Pattern NUMBER =
            Pattern.compile("smallint|integer|bigint|numeric(\\(.*\\))?|real|double precision");

    private static final Pattern TEXT =
            Pattern.compile("(text|name|bpchar|varchar|char|character( varying)?)(\\(\\d+\\))?");

    public Column(String name, String type) {
        this(name, type, null);
    }

    public static Column text(String name) {
        return new Column(name, "text");
    }

    /** A column for the values of all these: of their type if they share one, else text. */
    public static Column common(String name, List<Column> columns) {
        Column first = columns.get(0).named(name);
        if (columns.stream().allMatch(column -> column.named(name).equals(first))) {
            return first;
        }
        return columns.stream()
                .filter(Column::holdsNumbers)
                .findFirst()
                .orElse(first)
                .named(name)
                .asText();
    }

    public Column named(String newName) {
        return new Column(newName, type, numbersAsText);
    }

    /** The same values as text, which remembers whether they were numbers. */
    public Column asText() {
        return new Column(name, "text", holdsNumbers() ? true : null);
    }

    public boolean hasTextType() {
        return TEXT.matcher(type).matches();
    }

    /** Whether by its type or as text. */
    public boolean holdsNumbers() {
        return holdsNumbersAsText() || NUMBER.matcher(type).matches();
    }

    public boolean holdsNumbersAsText() {
        return Boolean.TRUE.equals(numbersAsText);
    }
}
