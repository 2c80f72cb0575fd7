package dev.millrace.transform.h2;

import static dev.millrace.transform.TransformFixture.SHARED;
import static dev.millrace.transform.TransformFixture.csv;
import static dev.millrace.transform.TransformFixture.dataset;
import static dev.millrace.transform.TransformFixture.job;
import static dev.millrace.transform.TransformFixture.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.query.Engine;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The indexes reach into H2's planner, so their answers are held against PostgreSQL's. */
class MappedTableTest {
    private static final Map<String, Dataset> SMALL =
            Map.of("a", random(1, 40), "b", random(2, 30), "c", random(3, 20));
    private static final Map<String, Dataset> LARGE = Map.of(
            "a",
            dataset(IntStream.range(0, 100_000)
                    .mapToObj(n -> n + "," + (n % 2 == 0 ? "" : "K" + n) + "\n")
                    .collect(Collectors.joining("", "id,k\n", ""))));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a__csv a JOIN b__csv b ON a.k = b.k",
                "a__csv a JOIN b__csv b USING (k, n)",
                "a__csv a JOIN b__csv b ON a.k IS NOT DISTINCT FROM b.k",
                "a__csv a JOIN b__csv b ON (a.k, a.n) = (b.k, b.n)",
                "a__csv a JOIN b__csv b ON a.k = b.k OR a.n = b.n",
                "a__csv a JOIN b__csv b ON NOT (a.k = b.k) AND a.n >= b.n",
                "a__csv a JOIN b__csv b ON a.k = a.k AND b.k || a.n = a.k || b.n",
                "a__csv a JOIN b__csv b ON CAST(a.n AS INTEGER) = CAST(b.n AS DECIMAL(5,2)) AND lower(a.k) = lower(b.k)",
                "a__csv a LEFT JOIN b__csv b ON a.k = b.k AND a.n = '1' AND b.n IN ('1', '2')",
                "a__csv a LEFT JOIN b__csv b ON a.k = b.k WHERE coalesce(b.n, '1') = a.n",
                "a__csv a RIGHT JOIN b__csv b ON a.k = b.k AND b.n = '2'",
                "a__csv a LEFT JOIN b__csv b ON a.k = b.k JOIN c__csv c ON c.n = b.n AND c.k = a.k",
                "a__csv a LEFT JOIN (b__csv b JOIN c__csv c ON b.n = c.n) ON a.k = b.k AND a.n = c.n",
                "a__csv a JOIN c__csv c ON a.n = c.n RIGHT JOIN b__csv b ON a.k = b.k AND c.k = b.k",
                "c__csv c, b__csv b, a__csv a WHERE a.k = b.k AND b.n = c.n AND c.k = 'Aa'",
                "a__csv a LEFT JOIN (SELECT CAST(n AS INTEGER) AS m, max(id) AS id FROM b__csv GROUP BY 1) b ON b.m = CAST(a.n AS BIGINT)",
                "a__csv a JOIN b__csv b ON a.k = b.k WHERE NOT EXISTS (SELECT 1 FROM c__csv c WHERE c.k = a.k AND c.n = b.n)",
                "a__csv a JOIN b__csv b ON b.id = (SELECT max(c.id) FROM c__csv c WHERE c.k = a.k AND c.n = b.n)"
            })
    void aJoinGivesWhatPostgresGives(String from) {
        String sql = "SELECT a.id AS x, b.id AS y FROM " + from + " ORDER BY 1, 2";

        assertThat(select(Engine.H2, sql, SMALL))
                .isEqualTo(select(Engine.POSTGRES, sql, SMALL))
                .isNotEqualTo("x,y\n");
    }

    @ParameterizedTest
    @Timeout(20)
    @CsvSource(delimiter = '|', textBlock = """
            a__csv a JOIN a__csv b ON a.k = b.k                                                             | 50000
            a__csv a LEFT JOIN a__csv b ON CAST(b.id AS INTEGER) = CAST(a.id AS INTEGER) + 1                | 100000
            a__csv a JOIN a__csv b ON lower(a.k) = lower(b.k)                                               | 50000
            a__csv a LEFT JOIN (SELECT CAST(id AS BIGINT) AS n FROM a__csv) b ON b.n = CAST(a.id AS BIGINT) | 100000
            a__csv a WHERE NOT EXISTS (SELECT 1 FROM a__csv b WHERE trim(b.k) = a.k)                        | 50000
            a__csv a WHERE a.id NOT IN (SELECT id FROM a__csv WHERE k IS NULL)                              | 50000
            """)
    void joinsOnNullsAndOnExpressionsAreNotQuadratic(String from, int rows) {
        assertThat(select(Engine.H2, "SELECT count(*) AS n FROM " + from, LARGE))
                .isEqualTo("n\n" + rows + "\n");
    }

    @Test
    void aKeyThatFailsOnlyOnRowsThatAreLeftOutDoesNotFailTheQuery() {
        String sql = "SELECT b.n FROM a__csv a LEFT JOIN a__csv b ON b.n <> 'x' AND CAST(b.n AS INTEGER) = length(a.n)";

        assertThat(select(Engine.H2, sql, Map.of("a", dataset("n\n1\nx\n2\n")))).isEqualTo("n\n1\n1\n1\n");
    }

    /** "Aa" and "BB" have the same hash. */
    private static Dataset random(int seed, int rows) {
        Random random = new Random(seed);
        List<String> keys = List.of("", "\"\"", "Aa", "BB", "aa");
        List<String> numbers = List.of("", "1", "2", "02");
        return dataset(IntStream.range(0, rows)
                .mapToObj(id -> id + "," + keys.get(random.nextInt(keys.size())) + ","
                        + numbers.get(random.nextInt(numbers.size())) + "\n")
                .collect(Collectors.joining("", "id,k,n\n", "")));
    }

    private static String select(Engine engine, String sql, Map<String, Dataset> inputs) {
        return csv(SHARED.run(job(query(engine, sql), inputs)).datasets().get("result"));
    }
}
