package dev.millrace.steps;

import static java.util.stream.Collectors.joining;

import dev.millrace.sql.ColumnUse;
import dev.millrace.sql.Expression;
import dev.millrace.sql.PhysicalNames;
import dev.millrace.sql.duckdb.DuckSql;
import dev.millrace.sql.rule.Lookup;
import dev.millrace.sql.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes the SELECT that gives each row's place and one rule's value. Each lookup in the rule is one join. */
final class RuleQuery {
    static final String PLACE = "\"#place\"";

    private final List<String> names;
    private final Function<String, Relation> lookupTables;
    private final Workspace workspace;
    private final List<String> stages = new ArrayList<>();

    private RuleQuery(List<String> names, Function<String, Relation> lookupTables, Workspace workspace) {
        this.lookupTables = lookupTables;
        this.names = names;
        this.workspace = workspace;
    }

    /** {@code place} and {@code fields} are SQL over {@code tables}. */
    static String of(
            Rule rule,
            String place,
            List<Field> fields,
            String tables,
            Function<String, Relation> lookupTables,
            Workspace workspace) {
        RuleQuery query = new RuleQuery(fields.stream().map(Field::name).toList(), lookupTables, workspace);
        List<ColumnUse> uses =
                rule.expressions().stream().map(Expression::columnsUsed).toList();
        String used = fields.stream()
                .filter(field -> uses.stream().anyMatch(use -> use.includes(field.name())))
                .map(field -> ", %s AS %s".formatted(field.sql(), DuckSql.identifier(PhysicalNames.of(field.name()))))
                .collect(joining());
        String rows = query.stage("SELECT %s AS %s%s FROM %s".formatted(place, PLACE, used, tables));
        for (Lookup lookup : rule.lookups()) {
            rows = query.join(rows, lookup);
        }
        return "WITH %s SELECT %s, %s FROM %s"
                .formatted(String.join(", ", query.stages), PLACE, query.render(rule.value()), rows);
    }

    /** The semi-join keeps the groups as few as the keys that are asked for, however large the table is. */
    private String join(String rows, Lookup lookup) {
        List<String> keys = IntStream.range(0, lookup.keys().size())
                .mapToObj(index -> "\"#key%s\"".formatted(index))
                .toList();
        String keyList = String.join(", ", keys);
        String asked = stage("SELECT *, %s FROM %s"
                .formatted(
                        IntStream.range(0, keys.size())
                                .mapToObj(index -> "CAST(%s AS VARCHAR) AS %s"
                                        .formatted(
                                                render(lookup.keys().get(index).value()), keys.get(index)))
                                .collect(joining(", ")),
                        rows));
        String found =
                switch (lookup.function()) {
                    case LOOKUP -> "arg_min_null(selected, place)";
                    case LOOKUPN -> "list(selected ORDER BY place)";
                    case LOOKUPVALIDATE -> "true";
                };
        String otherwise =
                switch (lookup.function()) {
                    case LOOKUP -> "NULL";
                    case LOOKUPN -> "[]";
                    case LOOKUPVALIDATE -> "false";
                };
        return stage(
                """
                SELECT asked.* EXCLUDE (%1$s), coalesce(matches."#found", %2$s) AS %3$s FROM %4$s asked
                LEFT JOIN (SELECT %1$s, %5$s AS "#found" FROM (%6$s) AS entries(place, selected, %1$s)
                           SEMI JOIN (SELECT %1$s FROM %4$s) USING (%1$s) GROUP BY %1$s) matches USING (%1$s)""".formatted(keyList, otherwise, DuckSql.identifier(lookup.result()), asked, found, entries(lookup)));
    }

    /** The table's rows: each one's place, selected value and keys. */
    private String entries(Lookup lookup) {
        Relation table = lookupTables.apply(lookup.table());
        List<Field> wanted = lookup.columns().stream()
                .map(name -> table.fields()
                        .get(table.find(name)
                                .orElseThrow(() -> table.unknown("'%s' in %s".formatted(name, lookup.table())))))
                .toList();
        List<Field> distinct = wanted.stream().distinct().toList();
        Relation narrow = workspace.stored(table.select(distinct));
        List<Field> stored = wanted.stream()
                .map(field -> narrow.fields().get(distinct.indexOf(field)))
                .toList();
        return "SELECT rowid, %s%s FROM %s"
                .formatted(lookup.selected() == null ? "NULL, " : "", Field.list(stored), narrow.source());
    }

    private String stage(String select) {
        String name = "stage_" + stages.size();
        stages.add("%s AS (%s)".formatted(name, select));
        return name;
    }

    private String render(Expression expression) {
        return expression.render(names, workspace.parameters());
    }
}
