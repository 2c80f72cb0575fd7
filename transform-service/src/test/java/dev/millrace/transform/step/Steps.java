package dev.millrace.transform.step;

import static java.util.stream.Collectors.joining;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Results;
import dev.millrace.testing.Requests;
import dev.millrace.transform.TransformFixture;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs steps, written as the items of a YAML list, through the real transform stage. */
final class Steps {
    private Steps() {}

    /** A subscription whose only extract is {@code input}, with the parameters {@code year} and {@code odd}. */
    static Requests subscription(String... steps) {
        return reading(List.of("input"), steps);
    }

    static Requests reading(List<String> extracts, String... steps) {
        return Requests.of("""
                kind: Subscription
                name: s
                parameters:
                  - {name: year, type: string, value: 2027}
                  - {name: odd, type: string, value: "O'Neil.*"}
                extract: [%s]
                steps:
                %s""".formatted(
                        extracts.stream()
                                .map("{file: a.csv, connection: files, as: %s}"::formatted)
                                .collect(joining(", ")),
                        Stream.of(steps)
                                .map(step -> "  - " + step.indent(4).stripLeading())
                                .collect(joining())));
    }

    static Results run(Requests subscription, String input) {
        return TransformFixture.SHARED.run(
                TransformFixture.job(subscription, Map.of("input", TransformFixture.dataset(input))));
    }

    /** The CSV file that the steps make of one. */
    static String result(String input, String... steps) {
        return TransformFixture.csv(run(subscription(steps), input).datasets().get("input"));
    }

    /** The code and the message with which the steps fail. */
    static String failure(String input, String... steps) {
        Failure failure = TransformFixture.failure(() -> result(input, steps));
        return failure.code().name() + " " + failure.getMessage();
    }

    /** The first cell of each row, with spaces between. */
    static String firstCells(String csv) {
        return csv.lines().skip(1).map(line -> line.split(",", -1)[0]).collect(joining(" "));
    }
}
