package dev.millrace.steps;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Questions about a relation's rows. All that are open when the first answer is needed share one pass. */
final class Survey {
    private final Relation relation;
    private final Workspace workspace;
    private final List<Question> questions = new ArrayList<>();
    private final Map<Question, String> answers = new HashMap<>();
    private Glance glance;

    private record Question(String aggregate, Supplier<Optional<String>> shortcut) {}

    Survey(Relation relation, Workspace workspace) {
        this.relation = relation;
        this.workspace = workspace;
        glance = new Glance(relation.stored());
    }

    /** Takes an aggregate that is never null. */
    Supplier<String> ask(String aggregate) {
        return ask(aggregate, Optional::empty);
    }

    /** DuckDB is asked only if the shortcut, which comes from {@link #glance}, has no answer. */
    Supplier<String> ask(String aggregate, Supplier<Optional<String>> shortcut) {
        Question question = new Question("CAST(%s AS VARCHAR)".formatted(aggregate), shortcut);
        questions.add(question);
        return () -> answer(question);
    }

    Glance glance() {
        if (glance.isOver()) {
            glance = new Glance(relation.stored());
        }
        return glance;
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

    private String answer(Question wanted) {
        if (!answers.containsKey(wanted)) {
            questions.forEach(question -> question.shortcut().get().ifPresent(answer -> answers.put(question, answer)));
            questions.removeIf(answers::containsKey);
        }
        if (!answers.containsKey(wanted)) {
            String open = questions.stream().map(Question::aggregate).collect(joining(", "));
            List<@Nullable String> row = workspace
                    .rows("SELECT %s FROM %s".formatted(open, relation.source()))
                    .get(0);
            for (int index = 0; index < row.size(); index++) {
                answers.put(questions.get(index), requireNonNull(row.get(index)));
            }
            questions.clear();
        }
        return requireNonNull(answers.get(wanted));
    }
}
