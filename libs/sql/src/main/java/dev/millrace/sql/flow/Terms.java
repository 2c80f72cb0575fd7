package dev.millrace.sql.flow;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.step.Effect;
import dev.millrace.sql.Clauses;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.Token;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What stands in a piece of SQL, in the terms of an {@link Effect}. */
public final class Terms {
    private static final Pattern AGGREGATE = Pattern.compile("""
        count(_?if|_star)?|(f|kahan_)?sum(kahan)?|f?avg|mean|weighted_avg|wavg|geomean|product|min|max|median|mode|mad|entropy|every|\
        (bool|bit)_n?(and|or|xor)|any_value|arbitrary|first|last|arg_?(min|max).*|(min|max)_by|list|listagg|group_concat|histogram.*|\
        .*_agg.*|json_(array|object)agg|json_group_.*|xmlagg|stddev.*|var_.*|variance|covar_.*|corr|regr_.*|sem|skewness|kurtosis.*|\
        (percentile|quantile|approx|reservoir).*""");

    private static final Set<String> CHANGES = Set.of("insert", "update", "delete");
    private static final Set<String> COMPARING =
            Set.of("is", "null", "not", "in", "and", "or", "distinct", "from", "coalesce");
    private static final Set<String> NEGATING = Set.of("<", "!", "not", "distinct");

    private Terms() {}

    /** Every name and parameter at any depth. The names need not all be columns. */
    public static Set<String> names(List<Node> nodes) {
        return Nodes.tokens(nodes).stream()
                .flatMap(token -> token.name() != null
                        ? Stream.of(Nodes.foldedName(token))
                        : Placeholders.names(token.text()).stream().map(Effect::parameter))
                .collect(toSet());
    }

    public static boolean hasWindow(List<Node> nodes) {
        return anywhere(nodes, (level, at) -> level.get(at).is("over") && Nodes.at(level, at - 1) instanceof Group);
    }

    static boolean hasAggregate(List<Node> nodes) {
        return anywhere(
                nodes,
                (level, at) -> Nodes.at(level, at + 1) instanceof Group
                        && AGGREGATE.matcher(Nodes.foldedName(level.get(at))).matches());
    }

    static boolean isQuery(List<Node> nodes) {
        Node first = Nodes.at(nodes, 0);
        return first instanceof Group group
                ? isQuery(group.nodes()) && (nodes.size() == 1 || Clauses.isBoundary(nodes, 1))
                : Clauses.startsQuery(first, SqlDialect.DUCKDB);
    }

    /** Whether a part that AND joins to the others compares {@code _change} alone, and passes no delete or nothing else. */
    static boolean sortsOutDeletes(List<Node> condition) {
        boolean conjunction = condition.stream().noneMatch(node -> node.is("or"));
        return (conjunction ? Nodes.split(condition, "and") : List.of(condition))
                .stream().anyMatch(part -> {
                    List<Token> tokens = Nodes.tokens(part);
                    Set<String> columns = IntStream.range(0, tokens.size())
                            .filter(at -> !Nodes.at(tokens, at + 1).is(".")
                                    && !tokens.get(at).isAny(COMPARING))
                            .mapToObj(at -> Nodes.foldedName(tokens.get(at)))
                            .filter(name -> !name.isEmpty())
                            .collect(toSet());
                    Set<String> named = tokens.stream()
                            .filter(Token::isString)
                            .map(Token::content)
                            .filter(CHANGES::contains)
                            .collect(toSet());
                    boolean negated = tokens.stream().anyMatch(token -> token.isAny(NEGATING));
                    Set<String> passed = CHANGES.stream()
                            .filter(change -> named.contains(change) != negated)
                            .collect(toSet());
                    return columns.equals(Set.of(Column.CHANGE))
                            && !named.isEmpty()
                            && (!passed.contains("delete") || passed.size() == 1);
                });
    }

    static Effect.Test test(List<Node> comparison) {
        int column = Nodes.endOfName(comparison, 0);
        boolean equality = comparison.size() == column + 3
                && comparison.get(column).name() != null
                && comparison.get(column + 1).is("=")
                && comparison.get(column + 2) instanceof Token value
                && value.name() == null
                && Placeholders.PATTERN
                        .matcher(value.isString() ? value.content() : value.text())
                        .matches();
        return new Effect.Test(
                names(comparison.subList(equality ? column : 0, comparison.size())),
                equality ? Effect.Test.Kind.EQUALITY : Effect.Test.Kind.OTHER);
    }

    /** The parts of a condition that AND and OR join, also inside brackets that hold nothing else. */
    public static List<List<Node>> comparisons(List<Node> condition) {
        return Nodes.split(condition, "or").stream()
                .flatMap(part -> Nodes.tokens(part).stream().anyMatch(token -> token.is("between"))
                        ? Stream.of(part)
                        : Nodes.split(part, "and").stream())
                .flatMap(part -> part.size() == 1 && part.get(0) instanceof Group group && !isQuery(group.nodes())
                        ? comparisons(group.nodes()).stream()
                        : Stream.of(part))
                .toList();
    }

    /** Whether a node meets the test, other than in a subquery. */
    static boolean anywhere(List<Node> nodes, BiPredicate<List<Node>, Integer> test) {
        return IntStream.range(0, nodes.size())
                .anyMatch(at -> test.test(nodes, at)
                        || (nodes.get(at) instanceof Group group
                                && !isQuery(group.nodes())
                                && anywhere(group.nodes(), test)));
    }
}
