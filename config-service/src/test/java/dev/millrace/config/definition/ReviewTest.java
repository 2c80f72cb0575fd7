package dev.millrace.config.definition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.connection.Connection;
import dev.millrace.model.failure.Problem;
import org.junit.jupiter.api.Test;

class ReviewTest {
    @Test
    void aMistypedConnectionIsAnsweredWithThoseThatExist() {
        Review review = new Review(Definitions.BUILT_IN);
        review.require(Connection.class, "flies", "connection");
        assertThat(review.errors())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .endsWith("or use one of files, reporting");
    }
}
