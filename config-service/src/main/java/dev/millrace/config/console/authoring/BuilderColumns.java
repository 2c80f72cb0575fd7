package dev.millrace.config.console.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.dataset.Column;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns of the tables that a draft's builder reads, under the names that its fields give them. */
record BuilderColumns(JsonNode builder, List<Column> columns) {
    private static final List<String> BOUNDS = List.of("lessThan", "atMost", "greaterThan", "atLeast");

    static BuilderColumns of(JsonNode builder, Function<String, List<Column>> columnsOfTable) {
        boolean joined = !builder.path("joins").isEmpty();
        return new BuilderColumns(
                builder,
                Stream.concat(
                                Stream.of(builder.path("from")),
                                builder.path("joins").valueStream())
                        .flatMap(source -> {
                            String table = source.path("table").asText("");
                            String prefix =
                                    joined ? source.path("as").asText(table.replaceFirst("(?i)^job\\.", "")) + "." : "";
                            return columnsOfTable.apply(table).stream()
                                    .map(column -> column.named(prefix + column.name()));
                        })
                        .toList());
    }

    Stream<String> names() {
        return columns.stream().map(Column::name);
    }

    /** The result's headers, then the columns. */
    Stream<String> sortKeys() {
        return Stream.concat(
                builder.path("select").valueStream().map(term -> term.path("as").asText("")), names());
    }

    /** A note for each text column that is ranked with no type. In a CSV file or a lookup table, numbers are text too. */
    List<String> rankedAsText() {
        return builder.findParents("column").stream()
                .filter(part -> !part.hasNonNull("type") && ranks(part))
                .map(part -> part.path("column").asText())
                .filter(name -> columns.stream()
                        .anyMatch(column -> column.name().equalsIgnoreCase(name) && column.hasTextType()))
                .distinct()
                .map(
                        "'%s' is text in its table, so it is ranked letter by letter: 9 comes after 10. Set “Type” beside it: a number's or a date's to rank by value, or text if that is meant."
                                ::formatted)
                .toList();
    }

    private boolean ranks(JsonNode part) {
        return part.path("aggregate").asText().matches("min|max")
                || BOUNDS.stream().anyMatch(part::hasNonNull)
                || (builder.path("orderBy").valueStream().anyMatch(part::equals) && !isConverted(part.path("column")));
    }

    /** An order by a column that is selected with a type or an aggregate is one by that result. */
    private boolean isConverted(JsonNode column) {
        return builder.path("select")
                .valueStream()
                .anyMatch(term -> term.path("column").equals(column)
                        && (term.hasNonNull("type") || term.hasNonNull("aggregate")));
    }
}
