package dev.millrace.transform;

import static dev.millrace.transform.TransformFixture.failure;
import static dev.millrace.transform.TypedDatasetsTest.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.query.Engine;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A cast to NUMERIC with no precision keeps every digit, or fails. */
class BareNumericTest {
    private static final String FINE = "a\n0.123456789012\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CAST(a AS NUMERIC)",
                "cast(o.a as decimal)",
                "o.a::dec",
                "0 + trim(a)::numeric",
                "(a || '')::varchar(20)::numeric::numeric",
                "CASE WHEN a <> '' THEN a::numeric END::numeric",
                "max(a) FILTER (WHERE a <> '') OVER ()::numeric",
                "(SELECT a FROM o__csv)::numeric"
            })
    void inEverySpelling(String cast) {
        String sql = "SELECT DISTINCT %s AS n FROM o__csv o".formatted(cast);

        assertThat(new BigDecimal(rows(Engine.DUCKDB, sql, "a\n0.123456789\n").strip()))
                .isEqualByComparingTo("0.123456789");
        assertThat(failure(() -> rows(Engine.DUCKDB, sql, FINE))).hasMessageContaining("DECIMAL(38,18)");
        assertThat(rows(Engine.POSTGRES, sql, FINE)).isEqualTo("0.123456789012\n");
        assertThat(rows(Engine.H2, sql, FINE)).isEqualTo("0.123456789012\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CAST(a AS NUMERIC)                    | 1.50000000000000    | 1.500000000
            CAST(a AS NUMERIC)                    | 1.5e-05             | 0.000015000
            CAST(a AS NUMERIC)                    | 1.234567890123e5    | 123456.789012300
            CAST(a AS NUMERIC)                    | -12345678901234.5   | -12345678901234.500000000
            a::double::numeric                    | 123456789012.345    | 123456789012.345000000000000000
            -a::numeric * 2                       | 1.5                 | -3.000000000
            coalesce(TRY_CAST(a AS NUMERIC), 0)   | none.1234567891     | 0.000000000
            unnest(string_split(a, ';'))::numeric | 7                   | 7.000000000
            [a][1]::numeric                       | 7                   | 7.000000000
            NUMERIC '2.5'                         | 7                   | 2.500000000
            """)
    void whatFitsIsExactOnDuckDb(String cast, String value, String expected) {
        assertThat(rows(Engine.DUCKDB, "SELECT %s AS n FROM o__csv".formatted(cast), "a\n" + value + "\n"))
                .isEqualTo(expected + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CAST(a AS NUMERIC)                    | 1e-10        | DECIMAL(38,18)
            TRY_CAST(a AS NUMERIC)                | 0.0000000001 | DECIMAL(38,18)
            TRY_CAST(a AS NUMERIC)                | 1e30         | Could not convert
            NUMERIC '0.0000000001'                | 1            | DECIMAL(38,18)
            [a]::numeric[]                        | 1            | give the type a precision
            CAST({'n': a} AS STRUCT(n NUMERIC))   | 1            | give the type a precision
            """)
    void whatDoesNotFitFailsOnDuckDb(String cast, String value, String message) {
        assertThat(failure(
                        () -> rows(Engine.DUCKDB, "SELECT %s AS n FROM o__csv".formatted(cast), "a\n" + value + "\n")))
                .hasMessageContaining(message);
    }

    @Test
    void itCanBeGroupedByAndKeepsItsHeader() {
        Dataset result = TypedDatasetsTest.run(
                TransformFixture.query(
                        Engine.DUCKDB, "SELECT a::numeric, count(*) AS n FROM o__csv GROUP BY CAST(a AS NUMERIC)"),
                TransformFixture.dataset("a\n1.5\n1.50\n"));

        assertThat(TransformFixture.csv(result)).isEqualTo("a,n\n1.500000000,2\n");
    }
}
