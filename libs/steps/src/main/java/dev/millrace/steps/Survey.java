package dev.millrace.steps;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Questions about a relation's rows. All that are open when the first answer is needed share one pass. */
final class Survey {
    private final Relation relation;
    private final Workspace workspace;
    private final List<String> questions = new ArrayList<>();
    private final List<@Nullable String> answers = new ArrayList<>();

    Survey(Relation relation, Workspace workspace) {
        this.relation = relation;
        this.workspace = workspace;
    }

    /** Takes an aggregate that is never null. */
    Supplier<String> ask(String aggregate) {
        int index = questions.size();
        questions.add("CAST(%s AS VARCHAR)".formatted(aggregate));
        return () -> answer(index);
    }

    Supplier<Long> count(String condition) {
        Supplier<String> count = ask("count(*) FILTER (%s)".formatted(condition));
        return () -> Long.valueOf(count.get());
    }

    /** The first row, from 1, that meets a condition. It takes a slow pass of its own, so it is for error messages. */
    String firstRow(String condition) {
        return String.valueOf(
                workspace.value("SELECT min(n) FROM %s WHERE %s".formatted(relation.numbered(), condition)));
    }

    private String answer(int index) {
        if (index >= answers.size()) {
            String open = String.join(", ", questions.subList(answers.size(), questions.size()));
            answers.addAll(workspace
                    .rows("SELECT %s FROM %s".formatted(open, relation.source()))
                    .get(0));
        }
        return requireNonNull(answers.get(index));
    }
}
