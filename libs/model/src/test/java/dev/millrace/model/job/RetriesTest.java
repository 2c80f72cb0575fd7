package dev.millrace.model.job;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetriesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            TRANSFORM, UNKNOWN_COLUMN,       false
            TRANSFORM, NOT_A_NUMBER,         false
            TRANSFORM, QUERY_FAILED,         false
            PUBLISH,   VALUE_DOES_NOT_FIT,   false
            EXTRACT,   INVALID_PARAMETER,    false
                     , UNKNOWN_PARAMETER,    false
            EXTRACT,   UNKNOWN_COLUMN,       true
            EXTRACT,   VALUE_DOES_NOT_FIT,   true
            EXTRACT,   FILE_NOT_FOUND,       true
            EXTRACT,   SOURCE_LOGIN_REFUSED, true
            TRANSFORM, UNKNOWN_TABLE,        true
            TRANSFORM, WORKER_LOST,          true
            PUBLISH,   LOGIN_REFUSED,        true
            """)
    void aRetryCuresOnlyWhatLiesOutsideThePlanAndTheExtractedData(Stage stage, String code, boolean cures) {
        assertThat(Retries.mayCure(new JobError(stage, code, null))).isEqualTo(cures);
    }
}
