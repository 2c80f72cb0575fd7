package dev.millrace.steps;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.dataset.Column;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A column, and the SQL that gives its text. */
record Field(Column column, String sql) {
    static final String NULL = "CAST(NULL AS VARCHAR)";

    static Field text(String name, String sql) {
        return new Field(Column.text(name), sql);
    }

    /** The fields' SQL, with commas between. */
    static String list(List<Field> fields) {
        return fields.stream().map(Field::sql).collect(joining(", "));
    }

    static String names(List<Field> fields) {
        return fields.stream().map(field -> "'" + field.name() + "'").collect(joining(", "));
    }

    /** A column for the values of all the fields. */
    static Column common(String name, List<Field> fields) {
        return Column.common(name, fields.stream().map(Field::column).toList());
    }

    /** The columns of a step's result. Names are looked up in any letter case, so they must differ in more. */
    static List<Column> columns(List<Field> fields) {
        if (fields.isEmpty()) {
            throw StepError.INVALID_STEP.because("no column would be left; keep at least one");
        }
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Field field : fields) {
            if (!seen.add(field.name())) {
                throw StepError.DUPLICATE_COLUMN.because(
                        "the result would have two columns called '%s', letter case aside; choose another name, or rename the first with mapHeaders"
                                .formatted(field.name()));
            }
        }
        return fields.stream().map(Field::column).toList();
    }

    String name() {
        return column.name();
    }

    String type() {
        return column.type();
    }

    Field named(String name) {
        return new Field(column.named(name), sql);
    }

    /** SQL that is true for null, empty text and spaces. */
    String blank() {
        return "coalesce(trim(%s), '') = ''".formatted(sql);
    }
}
