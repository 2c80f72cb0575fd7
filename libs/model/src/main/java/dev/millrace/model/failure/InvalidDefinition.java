package dev.millrace.model.failure;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A definition or a request body was refused. */
public final class InvalidDefinition extends Failure {
    private final List<Problem> problems;

    public InvalidDefinition(List<Problem> problems) {
        super(
                CommonError.INVALID_REQUEST,
                problems.stream().map(Problem::toString).collect(joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public List<Problem> problems() {
        return problems;
    }
}
