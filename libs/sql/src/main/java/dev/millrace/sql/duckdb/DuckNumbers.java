package dev.millrace.sql.duckdb;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.failure.Failure;
import dev.millrace.sql.Clause;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps DuckDB from dropping decimals unasked. It gives a string the type beside it, so that {@code '1.5'} is 2 beside an
 * integer. And its sum of bigints is an integer, which divides as one, where the other engines have a decimal. Its own
 * plan says where either happens.
 */
public final class DuckNumbers {
    public static final Pattern QUOTED =
            Pattern.compile("'\\s*([-+]?(?:\\d[\\d_]*\\.?[\\d_]*|\\.\\d[\\d_]*)(?:[eE][-+]?\\d{1,4})?)\\s*'");

    /** Stands before the value of a parameter, which unlike the author's own string may be written as a number. */
    public static final String PARAMETER = " /* parameter */ ";

    private static final String CAST_PARAMETER = """
            duckdb may round a parameter to the type beside it here; give the parameter a type in each place, as in \
            CAST({{name}} AS DECIMAL(18,6)) or CAST({{name}} AS VARCHAR)""";

    private static final String LIST_VALUES = """
        duckdb can't tell whether this query would round a quoted number or the quotient of a sum; list the values of \
        its PIVOT, as in ON year IN (2026, 2027), or give the PIVOT a query of its own""";

    private static final String UNQUOTE = """
            duckdb would round the quoted number %s to the type beside it; write it without quotes, or in the builder \
            give its criterion a type such as "decimal(18,6)\"""";

    private static final String CAST_SUM = """
            duckdb would divide a sum of bigints as an integer; CAST the sum to DECIMAL(38,0) to keep the remainder, \
            or divide it with // to drop it""";

    private final String sql;
    private final Map<Integer, Token> tokens = new HashMap<>();
    private final Map<Integer, List<Token>> summed = new HashMap<>();
    private final NavigableMap<Integer, String> replacements = new TreeMap<>();

    /** The database that has the query's tables. */
    public interface Database {
        List<List<@Nullable String>> rows(String statement);
    }

    private DuckNumbers(String sql) {
        this.sql = sql;
        List<Node> nodes = Nodes.of(sql, SqlDialect.DUCKDB);
        Nodes.tokens(nodes).forEach(token -> tokens.put(token.start(), token));
        for (List<Node> level : Nodes.levels(nodes)) {
            for (int at = 1; at < level.size(); at++) {
                if (Nodes.foldedName(level.get(at - 1)).equals("sum") && level.get(at) instanceof Group call) {
                    List<Node> argument = call.nodes().subList(0, Clause.indexOfOrder(call.nodes()));
                    List<Token> value = Nodes.tokens(argument).stream()
                            .dropWhile(token -> token.isAny(Set.of("distinct", "all")))
                            .toList();
                    value.stream().findFirst().ifPresent(first -> summed.put(first.start(), value));
                }
            }
        }
    }

    /** The query to run in the place of this one. Fails with LOSES_DECIMALS if there is none. */
    public static String exact(String select, Database duck) {
        DuckNumbers query = new DuckNumbers(select);
        if (!query.isAtRisk()) {
            return select;
        }
        DuckPlan plan = query.plan(duck);
        // A plan has only the first of several equal expressions, so the next shows once that one is changed.
        while (!plan.isMissing()) {
            plan.roundedStrings().forEach(query::unquote);
            query.widenSums(plan);
            if (query.replacements.isEmpty()) {
                return query.sql;
            }
            query = new DuckNumbers(query.changed());
            plan = query.plan(duck);
        }
        // If the query has a mistake, DuckDB names it.
        duck.rows("DESCRIBE (" + select + "\n)");
        throw new Failure(DuckError.LOSES_DECIMALS, query.sql.equals(select) ? LIST_VALUES : CAST_PARAMETER);
    }

    public static boolean hasFraction(String literal) {
        return QUOTED.matcher(literal).matches() && literal.matches("(?s).*[.eE].*");
    }

    private DuckPlan plan(Database duck) {
        return DuckPlan.of(sql, List.copyOf(tokens.values()), summed.values(), duck);
    }

    private boolean isAtRisk() {
        return tokens.values().stream()
                        .anyMatch(token -> token.isString() && hasFraction(DuckSql.literal(token.content())))
                || (tokens.values().stream().anyMatch(token -> token.is("/")) && !summed.isEmpty());
    }

    private void unquote(int at) {
        Token string = tokens.get(at);
        if (string == null || !string.isString()) {
            throw new Failure(DuckError.LOSES_DECIMALS, CAST_PARAMETER);
        } else if (!sql.startsWith(PARAMETER, at - PARAMETER.length())) {
            throw new Failure(DuckError.LOSES_DECIMALS, UNQUOTE.formatted(string.text()));
        }
        replacements.put(at, "(" + string.content() + ")");
    }

    private void widenSums(DuckPlan plan) {
        List<Integer> divisions = plan.divisionsOfSums();
        if (divisions.stream().allMatch(at -> sql.startsWith("//", at))) {
            return;
        }
        for (int at : plan.summedBigints()) {
            List<Token> argument = summed.get(at);
            // A decimal would make // keep the remainder too.
            if (argument == null || divisions.stream().anyMatch(division -> sql.startsWith("//", division))) {
                throw new Failure(DuckError.LOSES_DECIMALS, CAST_SUM);
            }

            Token first = argument.get(0);
            Token last = argument.get(argument.size() - 1);
            replacements.put(first.start(), " CAST(" + replacements.getOrDefault(first.start(), first.text()));
            replacements.put(last.start(), replacements.getOrDefault(last.start(), last.text()) + " AS DECIMAL(38,0))");
        }
    }

    private String changed() {
        StringBuilder text = new StringBuilder(sql);
        replacements
                .descendingMap()
                .forEach((at, replacement) ->
                        text.replace(at, requireNonNull(tokens.get(at)).end(), replacement));
        return text.toString();
    }
}
