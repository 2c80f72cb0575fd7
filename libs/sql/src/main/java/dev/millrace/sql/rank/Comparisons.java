package dev.millrace.sql.rank;

import dev.millrace.sql.Clause;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.Operands;
import dev.millrace.sql.PhysicalNames;
import dev.millrace.sql.Token;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Goes through an expression, and refuses each operator and function that would rank a disguised value. */
record Comparisons(QueryWalk walk, Scope scope) {
    private static final Set<String> RANK_FIRST_ARGUMENT = words("""
 min max median quantile quantile_disc quantile_cont approx_quantile list_min list_max list_median list_sort \
 list_reverse_sort list_grade_up array_sort array_reverse_sort array_grade_up""");
    private static final Pattern AGGREGATES_A_LIST = Pattern.compile("(list|array)_aggr(egate)?|aggregate");
    private static final Set<String> RANK_SECOND_ARGUMENT =
            words("arg_min arg_max argmin argmax min_by max_by arg_min_null arg_max_null");
    private static final Set<String> RANK_ALL_ARGUMENTS = words("greatest least");

    /** They keep every row, so their order only sorts. */
    private static final Pattern COLLECTS = Pattern.compile(".*agg|list|group_concat|json_group_.*");

    private static final Set<String> JOINS_AN_ANGLE = words("< > - = @ # | ! ~ &");
    private static final Set<String> BEFORE_BRACKETS =
            words("and or not in when then else by on over as exists distinct where select cast try_cast count");

    void check(List<Node> nodes) {
        check(nodes, false);
    }

    /** @param subscripted whether one element is taken of what the nodes give */
    private void check(List<Node> nodes, boolean subscripted) {
        for (int at = 0; at < nodes.size(); at++) {
            if (nodes.get(at) instanceof Group group) {
                group(nodes, at, group, subscripted || isSubscript(Nodes.at(nodes, at + 1)));
            } else if (nodes.get(at).is("between")) {
                between(nodes, at);
            } else if (isAngle(nodes, at)) {
                refuse(Operands.before(nodes, at));
                refuse(Operands.from(nodes, Nodes.at(nodes, at + 1).is("=") ? at + 2 : at + 1));
            } else if (nodes.get(at).is("=")
                    || (nodes.get(at).is(">") && Nodes.at(nodes, at - 1).is("<"))) {
                equality(nodes, Nodes.at(nodes, at - 1).isAny(Set.of("!", "<")) ? at - 1 : at, at);
            } else if (nodes.get(at).is("in")) {
                equality(nodes, at, at);
            } else if (nodes.get(at).is("from") && Nodes.at(nodes, at - 1).is("distinct")) {
                equality(nodes, Math.max(0, Nodes.at(nodes, at - 2).is("not") ? at - 3 : at - 2), at);
            } else if (nodes.get(at).is("|") && Nodes.at(nodes, at + 1).is("|")) {
                refuseArray(Operands.before(nodes, at));
                refuseArray(Operands.from(nodes, at + 2));
            }
        }
    }

    /** The operator reaches from its first node to its last. */
    private void equality(List<Node> nodes, int first, int last) {
        refuse(Operands.before(nodes, first), Disguise::hasManySpellings);
        refuse(Operands.from(nodes, last + 1), Disguise::hasManySpellings);
    }

    private void between(List<Node> nodes, int at) {
        refuse(Operands.before(nodes, at));
        int from = Nodes.at(nodes, at + 1).is("symmetric") ? at + 2 : at + 1;
        List<Node> lower = Operands.from(nodes, from);
        refuse(lower);
        refuse(Operands.from(nodes, from + lower.size() + 1));
    }

    private void group(List<Node> nodes, int at, Group group, boolean subscripted) {
        if (walk.isQuery(group)) {
            walk.subquery(group, scope);
            return;
        }
        Node previous = Nodes.at(nodes, at - 1);
        if (isSubscript(group)) {
            refuseArray(Operands.before(nodes, at));
        } else if (group.open().is("case")) {
            refuse(Nodes.split(group.nodes(), "when").get(0), Disguise::hasManySpellings);
        } else if (group.open().is("(") && previous.name() != null && !previous.isAny(BEFORE_BRACKETS)) {
            call(Nodes.foldedName(previous), Values.arguments(group));
        }
        if (Nodes.at(group.nodes(), 0).is("distinct")) {
            Values.arguments(group).forEach(argument -> refuse(argument, Disguise::isStoredInManySpellings));
        }
        int order = Clause.indexOfOrder(group.nodes());
        if (order < group.nodes().size()) {
            // As in listagg(a) WITHIN GROUP (ORDER BY b).
            int call = previous.is("group") ? at - 3 : at;
            boolean onlySorts = COLLECTS.matcher(Nodes.foldedName(Nodes.at(nodes, call - 1)))
                            .matches()
                    && Nodes.at(nodes, call) instanceof Group arguments
                    && !Nodes.at(arguments.nodes(), 0).is("distinct")
                    && !subscripted;
            SortKey.of(group.nodes().subList(order + 2, group.nodes().size())).forEach(key -> order(key, onlySorts));
        }
        check(group.nodes(), subscripted);
    }

    private void call(String function, List<List<Node>> arguments) {
        if (RANK_ALL_ARGUMENTS.contains(function)) {
            arguments.forEach(this::refuse);
        } else if (RANK_FIRST_ARGUMENT.contains(function) || ranksAList(function, arguments)) {
            refuse(arguments.get(0));
        } else if (function.equals("nullif")) {
            arguments.forEach(argument -> refuse(argument, Disguise::hasManySpellings));
        } else if (RANK_SECOND_ARGUMENT.contains(function) && arguments.size() > 1) {
            refuse(arguments.get(1));
        } else if (!Values.passesOn(function)) {
            arguments.forEach(this::refuseArray);
        }
    }

    /** As in {@code list_aggregate(prices, 'max')}. */
    private static boolean ranksAList(String function, List<List<Node>> arguments) {
        return AGGREGATES_A_LIST.matcher(function).matches()
                && arguments.size() > 1
                && Nodes.at(arguments.get(1), 0) instanceof Token name
                && name.isString()
                && RANK_FIRST_ARGUMENT.contains(PhysicalNames.fold(name.content()));
    }

    private void order(SortKey key, boolean onlySorts) {
        Field field = new Values(walk, scope).field(key.value());
        if (walk.needsSortingByValue(key, field, !onlySorts)) {
            walk.edits().replace(key.nodes(), walk.byValue(field.sql(), key));
        }
    }

    private void refuse(List<Node> operand) {
        refuse(operand, disguise -> true);
    }

    private void refuseArray(List<Node> operand) {
        refuse(operand, Disguise::isPromisedArray);
    }

    void refuse(List<Node> operand, Predicate<Disguise> matters) {
        new Values(walk, scope).disguise(operand).filter(matters).ifPresent(disguise -> {
            throw walk.edits().refusal(operand.get(0), disguise);
        });
    }

    /** Whether one of the four operators that rank starts here, and not one such as {@code <>} or {@code ->>}. */
    private static boolean isAngle(List<Node> nodes, int at) {
        Node node = nodes.get(at);
        Node previous = Nodes.at(nodes, at - 1);
        Node next = Nodes.at(nodes, at + 1);
        return (node.is("<") || node.is(">"))
                && !(previous.isAny(JOINS_AN_ANGLE) && previous.end() == node.start())
                && !next.isAny(Set.of("<", ">", "@", "|"));
    }

    private static boolean isSubscript(Node node) {
        return node instanceof Group group && group.open().is("[");
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }
}
