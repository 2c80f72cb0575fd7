package dev.millrace.model.dataset;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of a dataset. {@code type} is a PostgreSQL type name, such as {@code numeric(8,2)}; values are always text.
 *
 * @param numbersAsText true for a text column that a step made of numbers, so that it is not ranked as text by accident
 * @param looksNumeric true for a file's column that was given no type and holds numbers. Only {@code job.x} heeds it,
 *     since a file's values are text to all else
 */
public record Column(
        String name,
        String type,
        @Nullable Boolean numbersAsText,
        @Nullable Boolean looksNumeric) {
    /** The column of a dataset of changes that holds {@code insert}, {@code update} or {@code delete}. */
    public static final String CHANGE = "_change";

    private static final Pattern NUMBER =
            Pattern.compile("smallint|integer|bigint|numeric(\\(.*\\))?|real|double precision");

    private static final Pattern TEXT =
            Pattern.compile("(text|name|bpchar|varchar|char|character( varying)?)(\\(\\d+\\))?");

    public Column(String name, String type) {
        this(name, type, null);
    }

    public Column(String name, String type, @Nullable Boolean numbersAsText) {
        this(name, type, numbersAsText, null);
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
                .or(() -> columns.stream().filter(Column::holdsUntypedNumbers).findFirst())
                .orElse(first)
                .named(name)
                .asText();
    }

    public Column named(String newName) {
        return new Column(newName, type, numbersAsText, looksNumeric);
    }

    /** The same values as text, which remembers whether they were numbers. */
    public Column asText() {
        return new Column(name, "text", holdsNumbers() ? true : null, looksNumeric);
    }

    public Column lookingNumeric(@Nullable Boolean verdict) {
        return new Column(name, type, numbersAsText, verdict);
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

    public boolean holdsUntypedNumbers() {
        return Boolean.TRUE.equals(looksNumeric);
    }
}
