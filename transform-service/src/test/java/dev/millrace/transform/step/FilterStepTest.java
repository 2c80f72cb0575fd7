package dev.millrace.transform.step;

import static dev.millrace.transform.step.Steps.failure;
import static dev.millrace.transform.step.Steps.firstCells;
import static dev.millrace.transform.step.Steps.result;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.transform.TransformFixture;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterStepTest {
    private static final String INPUT = """
            id,t,n,d,us
            1,Idaho,9,2027-01-02,1/2/2027 1:05 PM
            2, idaho ,10.00,2027-01-02 23:30:00-02,12/31/2026 12:00 AM
            3,,,,
            4,"","","",""
            5,O'Neil.*,1.0000000000000000000001e1,2026-12-31T00:00:00Z,02/01/2027 9:00 AM
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            column: t, equals: Idaho                                     | 1
            column: t, equals: Idaho, not: true                          | 2 3 4 5
            column: t, equals: IDAHO, trim: true, ignoreCase: true       | 1 2
            column: t, oneOf: [Idaho, '', '{{odd}}']                     | 1 4 5
            column: t, contains: dah                                     | 1 2
            column: t, contains: '%'                                     | ``
            column: t, startsWith: i, ignoreCase: true                   | 1
            column: t, endsWith: '*'                                     | 5
            column: t, matches: '^[A-Z]\\w+$'                            | 1
            column: t, blank: true                                       | 3 4
            column: t, blank: false                                      | 1 2 5
            column: n, type: text, lessThan: 2                           | 2 4 5
            column: n, type: number, lessThan: 10                        | 1
            column: n, type: number, equals: 10                          | 2
            column: n, type: number, greaterThan: 10                     | 5
            column: n, type: number, atMost: 1e1                         | 1 2
            column: id, type: number, atLeast: 4.0001                    | 5
            column: id, type: number, oneOf: [1.0, 2.5, '{{year}}']      | 1
            column: d, type: date, atLeast: 2027-01-03                   | 2
            column: d, type: date, equals: '{{year}}-01-02'              | 1
            column: us, type: date, format: 'M/d/yyyy h:mm tt', greaterThan: '2027-01-02 13:00:00' | 1 5
            column: us, type: date, format: 'M/d/yyyy h:mm tt', lessThan: '1/1/2027 12:00 AM'      | 2
            any: [{column: id, equals: 1}, {all: [{column: t, blank: true}, {column: id, equals: 4, not: true}]}] | 1 3
            """)
    void everyRowIsEitherKeptOrRemoved(String condition, String matching) {
        Map<String, Dataset> datasets = Steps.run(
                        Steps.subscription(
                                "{as: kept, filter: {action: keep, all: [{%s}]}}".formatted(condition),
                                "{from: input, as: rest, filter: {action: remove, all: [{%s}]}}".formatted(condition)),
                        INPUT)
                .datasets();

        assertThat(firstCells(TransformFixture.csv(datasets.get("kept")))).isEqualTo(matching);
        assertThat(firstCells(TransformFixture.csv(datasets.get("rest"))))
                .isEqualTo(Stream.of("1", "2", "3", "4", "5")
                        .filter(id -> !matching.contains(id))
                        .collect(joining(" ")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"n/a", "\"1,5\"", "1_000", "0x10", "NaN", "inf", "1e", "-"})
    void textThatIsNoNumberIsPlacedButNotShown(String value) {
        assertThat(failure(
                        "n\n1\n%s\n".formatted(value),
                        "filter: {action: keep, all: [{column: n, type: number, atLeast: 0}]}"))
                .isEqualTo(
                        "NOT_A_NUMBER Step 1 (filter): row 2 of column 'n' is not a number such as -1234.5; correct it with findReplace, or remove the row with an earlier filter. Rows are counted in this step's input");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-02-30 |
            01/02/27   |
            1.2.27     | , format: d.M.yyyy
            2027-01-02 | , format: d.M.yyyy
            """)
    void textThatIsNoDateIsPlaced(String value, @Nullable String format) {
        assertThat(failure(
                        "d\n\n%s\n".formatted(value),
                        "filter: {action: keep, all: [{column: d, type: date, atLeast: 2027-01-01 %s}]}"
                                .formatted(requireNonNullElse(format, ""))))
                .startsWith("NOT_A_DATE Step 1 (filter): row 2 of column 'd' is not a date");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yyyyMMdd                   | 20270102                          | 2027-01-02
            ddd d MMM yy               | Sat 2 Jan 27                      | 2027-01-02
            dd MMMM yyyy HH:mm:ss.fff  | 02 January 2027 03:04:05.678      | 2027-01-02 03:04:05.678
            yyyy-MM-dd HH:mmzzz        | 2027-01-02 03:04+02:00            | 2027-01-02 01:04:00
            o                          | 2027-01-02T03:04:05.6780000Z      | 2027-01-02 03:04:05.678
            """)
    void datesAreReadInDotNetFormats(String format, String value, String iso) {
        assertThat(result(
                        "d\n%s\n".formatted(value),
                        "filter: {action: keep, all: [{column: d, type: date, format: '%s', equals: '%s'}]}"
                                .formatted(format, iso)))
                .isEqualTo("d\n%s\n".formatted(value));
    }

    @Test
    void aBoundOfTheWrongKindIsShownAsWritten() {
        assertThat(failure("n\n1\n", "filter: {action: keep, all: [{column: n, type: number, atLeast: '{{odd}}'}]}"))
                .startsWith("NOT_A_NUMBER Step 1 (filter): column 'n' is compared with '{{odd}}'");
        assertThat(failure("d\n2027-01-02\n", "filter: {action: keep, all: [{column: d, type: date, atLeast: soon}]}"))
                .startsWith("NOT_A_DATE Step 1 (filter): column 'd' is compared with 'soon'");
    }
}
