package dev.millrace.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sale    | crm sales                     | did you mean 'sales'?
            slaes   | crm sales                     | did you mean 'sales'?
            INVOICE | crm invoice                   | did you mean 'invoice'?
            sale    | all_sales crm sales           | did you mean 'sales' or 'all_sales'?
            job     | job_100 job_2 job_30 job_4000 | did you mean 'job_2' or 'job_30' or 'job_100'?
            erp     | crm sales                     | use one of 'crm', 'sales'
            stock   | a b c d e f                   | choose from the list, which begins with 'a', 'b', 'c', 'd', 'e'
            stock   |                               | none exists yet, so create it first
            """)
    void anUnknownNameIsAnsweredWithNamesThatExist(String name, String existing, String wayOut) {
        assertThat(Suggestions.notFound("Query", name, existing == null ? List.of() : List.of(existing.split(" "))))
                .hasMessage("There is no Query '" + name + "'; " + wayOut);
    }
}
