package dev.millrace.config.console.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.config.console.form.Place;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.sql.SqlError;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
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

    /** In a CSV file or a lookup table numbers are text too, so rows are picked by a text's rank only if its type says so. */
    void requireTypesWhereRanked() {
        Place root = Place.root(builder);
        List<Problem> problems = Stream.of(
                        partsOf(root.at("select")),
                        partsOf(root.at("pivot")),
                        partsOf(root.at("where")),
                        builder.hasNonNull("limit") ? orders() : Stream.<Place>empty())
                .flatMap(parts -> parts)
                .filter(part -> isUntypedText(part)
                        && (ranks(part.value()) || part.path().startsWith("orderBy")))
                .map(part -> new Problem(part.at("type").path(), SqlError.COMPARED_AS_TEXT.name(), adviceOn(part))
                        .under("builder"))
                .toList();
        if (!problems.isEmpty()) {
            throw new InvalidDefinition(problems);
        }
    }

    /** An order that only sorts changes no value and leaves out no row, so it is only pointed out. */
    List<String> sortedAsText() {
        return builder.hasNonNull("limit")
                ? List.of()
                : orders().filter(this::isUntypedText)
                        .map(BuilderColumns::adviceOn)
                        .toList();
    }

    private static String adviceOn(Place part) {
        return "Column '%s' is text in its table, where 9 comes after 10. Give it a type, such as decimal(12,2) or date, or text if that is meant"
                .formatted(part.value().path("column").asText());
    }

    private static Stream<Place> partsOf(Place at) {
        Stream<Place> inner = at.value().isArray()
                ? IntStream.range(0, at.value().size()).mapToObj(at::at)
                : at.value().propertyStream().map(entry -> at.at(entry.getKey()));
        return Stream.concat(Stream.of(at), inner.flatMap(BuilderColumns::partsOf));
    }

    private Stream<Place> orders() {
        return partsOf(Place.root(builder).at("orderBy"))
                .filter(order -> !isConverted(order.value().path("column")));
    }

    private boolean isUntypedText(Place part) {
        String name = part.value().path("column").asText();
        return !part.value().hasNonNull("type")
                && columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name) && column.hasTextType());
    }

    private static boolean ranks(JsonNode part) {
        return part.path("aggregate").asText().matches("min|max")
                || BOUNDS.stream().anyMatch(part::hasNonNull);
    }

    /** An order by a column that is selected with a type or an aggregate is one by that result. */
    private boolean isConverted(JsonNode column) {
        return builder.path("select")
                .valueStream()
                .anyMatch(term -> term.path("column").equals(column)
                        && (term.hasNonNull("type") || term.hasNonNull("aggregate")));
    }
}
