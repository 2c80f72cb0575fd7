package dev.millrace.sql.rule;

import dev.millrace.model.failure.Failure;
import dev.millrace.sql.Expression;
import dev.millrace.sql.Group;
import dev.millrace.sql.Node;
import dev.millrace.sql.Nodes;
import dev.millrace.sql.SqlDialect;
import dev.millrace.sql.SqlError;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one rule. Text that is cut out is overwritten with spaces, so that every position stays the author's. */
final class RuleParser {
    private final String text;
    private final List<Lookup> lookups = new ArrayList<>();

    RuleParser(String text) {
        this.text = text;
    }

    Rule rule() {
        if (text.isBlank()) {
            throw SqlError.syntax(text, 0, "the rule is empty; write column = expression");
        }
        List<Node> nodes = Expression.parse(text, SqlDialect.DUCKDB).nodes();
        String column = nodes.get(0).name();
        if (column == null || column.isBlank() || !Nodes.at(nodes, 1).is("=")) {
            throw mistake(
                    nodes.get(0),
                    "a rule starts with a column and =; put a name with other signs than letters, digits and _ in double quotes");
        }
        Expression value = expression(nodes.get(1), nodes.subList(2, nodes.size()));
        return new Rule(column, value, List.copyOf(lookups));
    }

    private Expression expression(Node sign, List<Node> nodes) {
        if (nodes.isEmpty()) {
            throw mistake(sign, "nothing follows this sign; add an expression");
        }
        int start = nodes.get(0).start();
        StringBuilder rewritten = new StringBuilder(spaces(0, start))
                .append(text, start, nodes.get(nodes.size() - 1).end());
        replaceCalls(nodes, rewritten);
        return Expression.parse(rewritten.toString(), SqlDialect.DUCKDB);
    }

    private void replaceCalls(List<Node> nodes, StringBuilder rewritten) {
        for (int index = 0; index < nodes.size(); index++) {
            if (!(nodes.get(index) instanceof Group group)) {
                continue;
            }
            Node name = Nodes.at(nodes, index - 1);
            Optional<Lookup.Kind> function = Stream.of(Lookup.Kind.values())
                    .filter(kind -> group.open().is("(") && name.is(kind.name().toLowerCase(Locale.ROOT)))
                    .findFirst();
            if (function.isEmpty()) {
                replaceCalls(group.nodes(), rewritten);
            } else {
                Lookup lookup = lookup(function.get(), group);
                lookups.add(lookup);
                String column = " " + SqlDialect.DUCKDB.identifier(lookup.result());
                rewritten.replace(
                        name.start(), group.end(), column + spaces(name.start() + column.length(), group.end()));
            }
        }
    }

    private Lookup lookup(Lookup.Kind function, Group call) {
        List<List<Node>> arguments = Nodes.split(call.nodes(), ",");
        boolean selects = function != Lookup.Kind.LOOKUPVALIDATE;
        String usage = "write %s('table__t', %skey: value)".formatted(function, selects ? "'column', " : "");
        int firstKey = selects ? 2 : 1;
        if (arguments.size() <= firstKey || arguments.stream().anyMatch(List::isEmpty)) {
            throw mistake(call, "an argument is missing; " + usage);
        }
        TableReference table = new TableReference(quoted(arguments.get(0), usage));
        if (table.kind() != TableReference.Kind.LOOKUP) {
            throw mistake(arguments.get(0).get(0), "the name of a lookup table ends in __t; " + usage);
        }
        String selected = selects ? quoted(arguments.get(1), usage) : null;
        List<Lookup.Key> keys = arguments.stream().skip(firstKey).map(this::key).toList();
        return new Lookup(function, table.name(), selected, keys, "#" + lookups.size());
    }

    private String quoted(List<Node> argument, String usage) {
        if (argument.size() == 1 && argument.get(0) instanceof Token token && token.kind() == Token.Kind.STRING) {
            return token.content();
        }
        throw mistake(argument.get(0), "a name in single quotes belongs here; " + usage);
    }

    private Lookup.Key key(List<Node> argument) {
        String column = argument.get(0).name();
        if (column == null || !Nodes.at(argument, 1).is(":")) {
            throw mistake(
                    argument.get(0),
                    "a key is written column: value; put a column such as \"2_name\" or \"a.b\" in double quotes");
        }
        return new Lookup.Key(column, expression(argument.get(1), argument.subList(2, argument.size())));
    }

    private String spaces(int start, int end) {
        StringBuilder spaces = new StringBuilder();
        text.substring(start, end).chars().forEach(each -> spaces.append(each == '\n' ? '\n' : ' '));
        return spaces.toString();
    }

    private Failure mistake(Node node, String problem) {
        return SqlError.syntax(text, node.start(), problem);
    }
}
