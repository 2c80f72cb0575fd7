package dev.millrace.config.definition;

import dev.millrace.model.failure.Problem;

/** A problem in one of several definitions. */
final class Finding {
    private Finding() {}

    static Problem in(Object definition, Problem problem) {
        return new Problem(problem.path(), problem.code(), definition + ": " + problem.message());
    }
}
