package dev.millrace.sql.rank;

import dev.millrace.sql.Cases;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the column whose values an expression gives unchanged. A CAST or a calculation gives new ones. */
record Values(QueryWalk walk, Scope scope) {
    private static final Set<String> GIVE_ANY_ARGUMENT = Set.of("coalesce", "ifnull", "nvl", "any", "some", "all");
    private static final Set<String> GIVE_A_LATER_ARGUMENT = Set.of("if", "casewhen", "nvl2");
    private static final Set<String> MAKE_A_LIST =
            Set.of("array", "list", "array_agg", "list_value", "array_value", "list_pack");
    private static final Pattern GIVE_AN_ELEMENT =
            Pattern.compile("unnest|(list|array)_(first|last|any_value|mode|extract|element|get)");
    private static final Pattern KEEP_A_LIST =
            Pattern.compile("flatten|(list|array)_(distinct|reverse|filter|slice|concat|cat|append|select|where)");
    private static final Set<String> GIVE_FIRST_ARGUMENT = Set.of("""
            nullif trim first_value last_value nth_value any_value arbitrary first last mode \
            arg_min arg_max argmin argmax min_by max_by arg_min_null arg_max_null""".split(" "));
    private static final Set<String> AFTER_CALL = Set.of("over", "filter", "ignore", "respect", "nulls");
    private static final Set<String> AFTER_ARGUMENT = Set.of("order", "ignore", "respect");

    static boolean passesOn(String function) {
        return GIVE_ANY_ARGUMENT.contains(function)
                || GIVE_FIRST_ARGUMENT.contains(function)
                || GIVE_A_LATER_ARGUMENT.contains(function)
                || isShift(function);
    }

    /** Without a DISTINCT before them or an ORDER BY after. */
    static List<List<Node>> arguments(Group call) {
        List<Node> nodes = call.nodes();
        int start = Nodes.at(nodes, 0).isAny(Set.of("distinct", "all")) ? 1 : 0;
        int end = IntStream.range(start + 1, nodes.size())
                .filter(index -> nodes.get(index).isAny(AFTER_ARGUMENT)
                        && Nodes.at(nodes, index + 1).isAny(Set.of("by", "nulls")))
                .findFirst()
                .orElse(nodes.size());
        return Nodes.split(nodes.subList(start, end), ",");
    }

    Field field(List<Node> nodes) {
        String sql = walk.edits().textOf(nodes);
        return scope.column(nodes)
                .map(column -> column.writtenAs(sql))
                .orElseGet(() -> Field.unnamed(sql, disguise(nodes)));
    }

    Optional<Disguise> disguise(List<Node> nodes) {
        if (nodes.size() == 1 && nodes.get(0) instanceof Group group) {
            return inBrackets(group);
        }
        if (Nodes.at(nodes, nodes.size() - 1) instanceof Group last
                && last.open().is("[")) {
            return nodes.size() == 2 && nodes.get(0).is("array")
                    ? inBrackets(last)
                    : disguise(nodes.subList(0, nodes.size() - 1))
                            .filter(Disguise::listed)
                            .map(list ->
                                    list.listed(Nodes.split(last.nodes(), ":").size() > 1));
        }
        if (Nodes.at(nodes, 1) instanceof Group call && call.open().is("(") && endsWithTheCall(nodes)) {
            return returned(Nodes.foldedName(nodes.get(0)), call);
        }
        return scope.column(nodes).flatMap(Field::disguise);
    }

    private Optional<Disguise> inBrackets(Group group) {
        if (group.open().is("case")) {
            return anyOf(Cases.results(group));
        }
        if (walk.isQuery(group)) {
            return anyOf(walk.subquery(group, scope));
        }
        Optional<Disguise> any = anyOf(Nodes.split(group.nodes(), ","));
        return group.open().is("[") ? any.map(element -> element.listed(true)) : any;
    }

    private Optional<Disguise> returned(String function, Group call) {
        List<List<Node>> arguments = arguments(call);
        if (GIVE_ANY_ARGUMENT.contains(function) || function.equals("row")) {
            return inBrackets(call);
        } else if (GIVE_A_LATER_ARGUMENT.contains(function)) {
            return anyOf(arguments.subList(1, arguments.size()));
        } else if (MAKE_A_LIST.contains(function)) {
            return (walk.isQuery(call) ? inBrackets(call) : anyOf(arguments)).map(element -> element.listed(true));
        } else if (GIVE_AN_ELEMENT.matcher(function).matches()
                || KEEP_A_LIST.matcher(function).matches()) {
            return disguise(arguments.get(0))
                    .filter(Disguise::listed)
                    .map(list -> list.listed(KEEP_A_LIST.matcher(function).matches()));
        } else if (isShift(function) && arguments.size() == 3) {
            return anyOf(List.of(arguments.get(0), arguments.get(2)));
        } else if (function.equals("columns") && Nodes.at(call.nodes(), 0).is("*")) {
            return anyOf(scope.columns());
        }
        return passesOn(function) ? disguise(arguments.get(0)) : Optional.empty();
    }

    private Optional<Disguise> anyOf(List<List<Node>> choices) {
        return Disguise.merge(choices.stream()
                .filter(choice -> choice.size() != 1 || !choice.get(0).is("null"))
                .map(this::disguise)
                .toList());
    }

    private static Optional<Disguise> anyOf(Rows rows) {
        return Disguise.merge(rows.fields().stream().map(Field::disguise).toList());
    }

    private static boolean isShift(String function) {
        return function.equals("lag") || function.equals("lead");
    }

    private static boolean endsWithTheCall(List<Node> nodes) {
        return IntStream.range(2, nodes.size())
                .allMatch(index -> nodes.get(index).isAny(AFTER_CALL)
                        || nodes.get(index - 1).isAny(Set.of("over", "filter")));
    }
}
