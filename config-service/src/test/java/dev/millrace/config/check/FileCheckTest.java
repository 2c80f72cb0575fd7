package dev.millrace.config.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Review;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.testing.Requests;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileCheckTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            file: 'in/*.csv', moveTo: in/done  |
            file: 'in/**/*.csv', moveTo: done  |
            file: 'in/**/*.csv', moveTo: in/x  | extract[0].moveTo INVALID_PATH
            file: ./a.csv, moveTo: .           | extract[0].moveTo INVALID_PATH
            file: a.csv, connection: reporting | extract[0].connection WRONG_CONNECTION_TYPE
            http: /a.csv, connection: files    | extract[0].connection WRONG_CONNECTION_TYPE
            file: a.csv, connection: nowhere   | extract[0].connection UNKNOWN_CONNECTION
            """)
    void refusesWhatCannotWork(String extract, String expected) {
        Review review = new Review(Definitions.BUILT_IN);

        new FileCheck()
                .check(
                        Requests.definition(
                                "{kind: Subscription, name: s, extract: [{as: input, %s}]}".formatted(extract),
                                Subscription.class),
                        review);

        assertThat(review.errors())
                .map(error -> error.path() + " " + error.code())
                .isEqualTo(Stream.ofNullable(expected).toList());
    }
}
