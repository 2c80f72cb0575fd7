package dev.millrace.sql;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the strings and placeholders that stand beside a number. DuckDB would give each that number's type, and so round
 * {@code '1.5'} to 2 beside an integer. In those places a number is written without its quotes.
 */
final class NumberPlaces {
    private static final Pattern QUOTED_NUMBER =
            Pattern.compile(" ?'([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)' ?");
    private static final Pattern NUMBER_TYPE =
            Pattern.compile("u?(tiny|small|big|huge)?int(eger|\\d+)?|numeric|dec(imal)?");
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");
    private static final Set<String> COMPARISONS = Set.of("=", "<", ">", "!");
    private static final Set<String> GIVE_NUMBERS = Set.of("""
            sum count round abs floor ceil ceiling trunc mod length len extract date_part date_diff datediff year month \
            day hour row_number rank dense_rank""".split(" "));
    private static final Set<String> GIVE_AN_ARGUMENT = Set.of(
            "min max coalesce ifnull nullif greatest least lag lead first_value last_value any_value".split(" "));

    private final Set<String> numbers;
    private final Set<Token> places = new HashSet<>();

    /** @param numberColumns the columns that are known to hold numbers */
    NumberPlaces(List<Node> query, Collection<String> numberColumns) {
        numbers = numberColumns.stream().map(PhysicalNames::fold).collect(Collectors.toCollection(HashSet::new));
        List<Node> nodes = Cases.nested(query);
        addAliases(nodes);
        find(nodes);
    }

    /** @param literal what the token is written as otherwise */
    String spell(Token token, String literal) {
        Matcher number = QUOTED_NUMBER.matcher(literal);
        return places.contains(token) && number.matches() ? " (" + number.group(1) + ") " : literal;
    }

    /** Inner queries first, since outer ones build on their names. */
    private void addAliases(List<Node> nodes) {
        for (Node node : nodes) {
            if (node instanceof Group group) {
                addAliases(group.nodes());
            }
        }
        for (SelectItem item : SelectItem.of(nodes)) {
            item.aliasNode().map(Nodes::foldedName).ifPresent(alias -> {
                if (isNumber(item.value())) {
                    numbers.add(alias);
                } else {
                    numbers.remove(alias);
                }
            });
        }
    }

    private void find(List<Node> nodes) {
        for (int at = 0; at < nodes.size(); at++) {
            Node node = nodes.get(at);
            if (node instanceof Group group) {
                find(group.nodes());
                List<List<Node>> choices = choices(nodes, at);
                if (Nodes.at(nodes, at - 1).is("in")) {
                    pair(Operands.before(nodes, at - 1), choices);
                } else if (choices.stream().anyMatch(this::isNumber)) {
                    choices.forEach(this::mark);
                }
            } else if (isArithmetic(nodes, at) && at > 0) {
                int start = Operands.start(nodes, at - 1);
                mark(nodes.subList(start, at));
                if (at + 1 < nodes.size() && !Nodes.at(nodes, at + 2).is("::")) {
                    mark(nodes.subList(at + 1, at + 2));
                }
            } else if (node.is("between")) {
                List<Node> lower = Operands.from(nodes, at + 1);
                pair(Operands.before(nodes, at), List.of(lower, Operands.from(nodes, at + lower.size() + 2)));
            } else if (node.isAny(COMPARISONS) && !Nodes.at(nodes, at - 1).isAny(Set.of("<", ">", "!", "=", "-"))) {
                List<Node> left = Operands.before(nodes, at);
                List<Node> right = Operands.from(nodes, Nodes.at(nodes, at + 1).isAny(COMPARISONS) ? at + 2 : at + 1);
                pair(left, List.of(right));
                pair(right, List.of(left));
            }
        }
    }

    private void pair(List<Node> operand, List<List<Node>> partners) {
        if (isNumber(operand)) {
            partners.forEach(this::mark);
        }
    }

    private void mark(List<Node> operand) {
        if (operand.size() == 1 && operand.get(0) instanceof Token token) {
            places.add(token);
        } else if (operand.size() == 1) {
            choices(operand, 0).forEach(this::mark);
        }
    }

    private boolean isNumber(List<Node> operand) {
        int last = operand.size() - 1;
        if (last < 0 || operand.stream().anyMatch(node -> node.is("|") || node.is(">"))) {
            return false;
        } else if (IntStream.range(0, last).anyMatch(at -> isArithmetic(operand, at))) {
            return true;
        } else if (operand.stream().anyMatch(node -> node.is("::"))) {
            return endsWithNumberType(operand, "::");
        } else if (Nodes.at(operand, 1) instanceof Group call) {
            return GIVE_NUMBERS.contains(Nodes.foldedName(operand.get(0)))
                    || (operand.get(0).isAny(Set.of("cast", "try_cast")) && endsWithNumberType(call.nodes(), "as"))
                    || choices(operand, 1).stream().anyMatch(this::isNumber);
        } else if (operand.get(last) instanceof Token token) {
            return token.kind() == Token.Kind.NUMBER || numbers.contains(Nodes.foldedName(token));
        }
        return last == 0 && choices(operand, 0).stream().anyMatch(this::isNumber);
    }

    /** The values of which the group at the index gives or lists one. */
    private static List<List<Node>> choices(List<Node> nodes, int at) {
        Group group = (Group) nodes.get(at);
        Node previous = Nodes.at(nodes, at - 1);
        List<List<Node>> entries = Nodes.split(group.nodes(), ",");
        if (group.open().is("case")) {
            return Cases.results(group);
        } else if (Nodes.at(group.nodes(), 0).is("select")) {
            return SelectItem.of(group.nodes()).stream()
                    .limit(1)
                    .map(SelectItem::value)
                    .toList();
        }
        boolean alike = previous.is("in") || previous.isAny(GIVE_AN_ARGUMENT) || (at == 0 && entries.size() == 1);
        // The second argument of lag is a distance.
        return !alike ? List.of() : previous.is("lag") || previous.is("lead") ? entries.subList(0, 1) : entries;
    }

    private static boolean endsWithNumberType(List<Node> nodes, String separator) {
        List<List<Node>> parts = Nodes.split(nodes, separator);
        return NUMBER_TYPE
                .matcher(Nodes.foldedName(Nodes.at(parts.get(parts.size() - 1), 0)))
                .matches();
    }

    /** As opposed to the start of {@code ->}. */
    private static boolean isArithmetic(List<Node> nodes, int at) {
        return nodes.get(at).isAny(ARITHMETIC) && !Nodes.at(nodes, at + 1).is(">");
    }
}
