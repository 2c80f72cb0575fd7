package dev.millrace.config.check;

import dev.millrace.config.definition.Review;
import java.util.List;
import java.util.stream.Stream;

final class Findings {
    private Findings() {}

    /** The errors and then the warnings, each in the form {@code error steps[0] UNKNOWN_DATASET}. */
    static List<String> of(Review review) {
        return Stream.concat(
                        review.errors().stream()
                                .map(problem -> "error %s %s".formatted(problem.path(), problem.code())),
                        review.warnings().stream()
                                .map(problem -> "warning %s %s".formatted(problem.path(), problem.code())))
                .toList();
    }
}
