package dev.millrace.config.console.form;

import dev.millrace.model.failure.Problem;
import java.util.ArrayList;
import java.util.List;

/** Hands each problem to the innermost control that covers it. Controls are built from the inside out. */
final class Marks {
    private final List<Problem> all;
    private final List<Problem> left;

    Marks(List<Problem> problems) {
        all = problems;
        left = new ArrayList<>(problems);
    }

    boolean anyWithin(Place place) {
        return all.stream().anyMatch(place::covers);
    }

    boolean anyAt(Place place) {
        return all.stream().anyMatch(problem -> problem.path().equals(place.path()));
    }

    List<String> take(Place place) {
        List<String> messages =
                left.stream().filter(place::covers).map(Problem::message).toList();
        left.removeIf(place::covers);
        return messages;
    }
}
