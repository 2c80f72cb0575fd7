package dev.millrace.model.builder;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a builder out as a SELECT, one clause or item to a line. */
record SelectWriter(Builder builder, TermWriter terms) {
    String write() {
        List<String> lines = new ArrayList<>();
        String select = builder.distinct() ? "SELECT DISTINCT " : "SELECT ";
        lines.add(select + String.join(",\n" + " ".repeat(select.length()), selectList()));
        lines.add("FROM " + terms.source(builder.from()));
        builder.joins().forEach(join -> lines.add(join(join)));
        CriterionWriter criteria = new CriterionWriter(terms);
        clause(
                lines,
                "WHERE ",
                "\n  AND ",
                builder.where().stream().flatMap(criterion -> criteria.conditions(criterion).stream()));
        clause(lines, "GROUP BY ", ", ", groups().map(terms::operand));
        clause(lines, "ORDER BY ", ", ", builder.orderBy().stream().map(this::ordering));
        clause(lines, "LIMIT ", "", Stream.ofNullable(builder.limit()).map(String::valueOf));
        return String.join("\n", lines);
    }

    private List<String> selectList() {
        List<String> items = new ArrayList<>();
        builder.select()
                .forEach(term -> items.add(terms.term(term)
                        + nameOf(term).map(name -> " AS " + terms.name(name)).orElse("")));
        Spread pivot = builder.pivot();
        if (pivot != null) {
            pivot.values().forEach(value -> items.add(cell(pivot, value) + " AS " + terms.name(value)));
        }
        return items.isEmpty() ? List.of("*") : items;
    }

    /** A column that is cast or aggregated keeps its name. */
    private Optional<String> nameOf(Term term) {
        if (term.as() != null || (term.column() != null && term.type() == null && term.aggregate() == null)) {
            return Optional.ofNullable(term.as());
        }
        return Optional.ofNullable(term.column())
                .map(terms::unqualified)
                .or(() -> Optional.ofNullable(term.aggregate()).map(Fields::spelling));
    }

    private String cell(Spread pivot, String value) {
        String operand = terms.operand(pivot.cell());
        String when = "CASE WHEN %s = %s THEN %s END"
                .formatted(terms.column(pivot.column()), terms.literal(value), operand.equals("*") ? "1" : operand);
        return terms.aggregated(pivot.cell(), when);
    }

    private String join(Join join) {
        if (join.keep() == Join.Side.BOTH && terms.engine() == Engine.H2) {
            throw invalid("builder.joins", "INVALID_VALUE", "H2 has no full join; use the engine postgres or duckdb");
        }
        String keyword =
                switch (join.keep()) {
                    case MATCHED -> "JOIN ";
                    case LEFT -> "LEFT JOIN ";
                    case RIGHT -> "RIGHT JOIN ";
                    case BOTH -> "FULL JOIN ";
                };
        UnaryOperator<String> key = column -> terms.cast(terms.column(column), join.type());
        return join.match().entrySet().stream()
                .map(pair -> key.apply(pair.getKey()) + " = " + key.apply(pair.getValue()))
                .collect(joining(" AND ", keyword + terms.source(join.source()) + " ON ", ""));
    }

    /** Without {@code groupBy}, a query that aggregates is grouped by whatever else it selects. */
    private Stream<Term> groups() {
        if (!builder.groupBy().isEmpty()) {
            return builder.groupBy().stream()
                    .map(group -> selected(group.column(), group.type())
                            .filter(term -> term.aggregate() == null)
                            .orElse(group));
        }
        boolean aggregates =
                builder.pivot() != null || builder.select().stream().anyMatch(term -> term.aggregate() != null);
        return builder.select().stream()
                .filter(term -> aggregates
                        && term.aggregate() == null
                        && term.value() == null
                        && !"NULL".equals(term.expression()));
    }

    private String ordering(Ordering ordering) {
        String key = selected(ordering.column(), ordering.type())
                .flatMap(this::nameOf)
                .map(terms::name)
                .orElseGet(() -> terms.cast(terms.column(ordering.column()), ordering.type()));
        return ordering.descending() ? key + " DESC" : key;
    }

    /** The entry of {@code select} that a name with no type of its own refers to. */
    private Optional<Term> selected(@Nullable String name, @Nullable CastType type) {
        return meanings(name, type).stream().findFirst();
    }

    /** A header wins over a column that is selected as it is, and that over one that is aggregated. */
    private List<Term> meanings(@Nullable String name, @Nullable CastType type) {
        if (name == null || type != null) {
            return List.of();
        }
        return Stream.<Predicate<Term>>of(
                        term -> name.equalsIgnoreCase(term.as()),
                        term -> name.equalsIgnoreCase(term.column()) && term.aggregate() == null,
                        term -> name.equalsIgnoreCase(term.column()) && term.as() == null,
                        term -> name.equalsIgnoreCase(term.column()))
                .map(fits -> builder.select().stream().filter(fits).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    List<Problem> unclearOrders() {
        List<Problem> problems = new ArrayList<>();
        for (int index = 0; index < builder.orderBy().size(); index++) {
            Ordering ordering = builder.orderBy().get(index);
            List<Term> meanings = meanings(ordering.column(), ordering.type());
            if (meanings.size() > 1 && meanings.get(0).aggregate() != null) {
                problems.add(new Problem(
                        "builder.orderBy[%s].column".formatted(index),
                        "AMBIGUOUS_ORDER",
                        "Column '%s' is aggregated more than once; order by one of the headers %s"
                                .formatted(
                                        ordering.column(),
                                        meanings.stream()
                                                .flatMap(term -> nameOf(term).stream())
                                                .collect(joining(", ")))));
            }
        }
        return problems;
    }

    private static void clause(List<String> lines, String keyword, String separator, Stream<String> parts) {
        String text = parts.collect(joining(separator));
        if (!text.isEmpty()) {
            lines.add(keyword + text);
        }
    }
}
