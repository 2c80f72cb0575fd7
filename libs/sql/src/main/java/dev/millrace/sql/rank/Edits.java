package dev.millrace.sql.rank;

import dev.millrace.model.failure.Failure;
import dev.millrace.sql.Node;
import dev.millrace.sql.SqlError;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A query's text, and what is to be changed in it. */
final class Edits {
    private record Edit(int start, int end, String text) {}

    private final String sql;
    private final Set<Edit> edits = new LinkedHashSet<>();

    Edits(String sql) {
        this.sql = sql;
    }

    String textOf(List<Node> nodes) {
        return nodes.isEmpty() ? "" : sql.substring(nodes.get(0).start(), endOf(nodes));
    }

    void insertBefore(Node node, String text) {
        edits.add(new Edit(node.start(), node.start(), " " + text + " "));
    }

    void replace(List<Node> nodes, String text) {
        edits.add(new Edit(nodes.get(0).start(), endOf(nodes), " " + text + " "));
    }

    Failure refusal(Node place, Disguise disguise) {
        return SqlError.COMPARED_AS_TEXT.at(sql, place.start(), disguise.explanation());
    }

    boolean isEmpty() {
        return edits.isEmpty();
    }

    /** An edit inside what another one replaces is left out. */
    String apply() {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits.stream()
                .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
                .toList()) {
            if (edit.start() >= copied) {
                text.append(sql, copied, edit.start()).append(edit.text());
                copied = edit.end();
            }
        }
        return text.append(sql, copied, sql.length()).toString();
    }

    private static int endOf(List<Node> nodes) {
        return nodes.get(nodes.size() - 1).end();
    }
}
