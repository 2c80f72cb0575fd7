package dev.millrace.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.json.Json;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.state.Choosers;
import dev.millrace.testing.Requests;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChoosersTest {
    private static final String DELTA = "{table: a, connection: db, delta: {column: at}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM job.a WHERE country = {{p}} AND day > {{day}}                         | p,day (given)
            SELECT * FROM job.a NATURAL JOIN (SELECT {{p}} AS country) x                        | p
            SELECT * FROM job.a WHERE name LIKE '{{p}}%' OR {{flag}}                            | flag,p
            SELECT * FROM job.a JOIN job.w ON w.id = a.id AND w.country = {{p}}                 | p
            SELECT sum(CASE WHEN country = {{p}} THEN n END) AS n FROM job.a                    | p
            WITH x AS (SELECT {{p}} AS wanted) SELECT a.* FROM job.a JOIN x ON wanted = country | p
            WITH x (wanted) AS (VALUES ({{p}})) SELECT a.* FROM job.a JOIN x ON wanted = country | p
            SELECT * FROM job.a WHERE region = {{region}}                                       | p
            SELECT *, '{{p}}' AS batch FROM job.a WHERE n > 0 ORDER BY batch                    |
            SELECT *, '{{p}}' FROM job.a WHERE n > 0                                            |
            SELECT * FROM (SELECT *, {{p}} AS batch FROM job.a) x WHERE n > 0                   |
            SELECT * FROM job.w WHERE country = {{p}}                                           |
            """)
    void aQueryChoosesADeltasRowsOnlyInItsConditions(String sql, @Nullable String expected) {
        assertThat(choosers(sql, DELTA, "{query: q}").ofCursor("a")).isEqualTo(names(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {table: a, connection: db, filter: 'c = {{p}}'}                                  | `` | p
            {table: a, connection: db, delta: {column: at, filter: 'c = {{p}}'}}             | `` | p
            {table: a, connection: db, joins: [{table: x, on: {x: id}, filter: 'c = {{p}}'}]} | `` | p
            {file: '{{p}}/*.csv', as: a, pick: new, moveTo: '{{flag}}'}                      | `` | p
            {http: '/a?c={{p}}', connection: api, as: a}                                     | `` | p
            {table: a, connection: db} | , {filter: {action: keep, all: [{column: c, equals: '{{p}}'}]}} | p
            {table: a, connection: db} | , {insertColumn: {name: x, value: '{{p}}'}}, {filter: {action: keep, all: [{column: c, equals: y}]}} |
            {table: a, connection: db} | , {rules: ['x = c = {{p}}']}, {filter: {action: keep, all: [{column: X, equals: 'true'}]}} | p
            """)
    void extractsAndStepsChooseTheRowsOfABaseline(String extract, String laterSteps, @Nullable String expected) {
        assertThat(choosers("SELECT 1", extract, "{changes: {key: [id]}, from: a}" + laterSteps)
                        .ofBaseline("a"))
                .isEqualTo(names(expected));
    }

    private static Choosers choosers(String sql, String extract, String steps) {
        return new Choosers(DataFlow.of(Requests.of("""
                {kind: Query, name: q, sql: %s, output: {file: r}}
                ---
                {kind: Query, name: region, sql: 'SELECT region FROM countries__t WHERE code = {{p}}'}
                ---
                kind: Subscription
                name: s
                parameters:
                  - {name: p, type: string}
                  - {name: flag, type: boolean}
                  - {name: day, type: relativeDate, value: today}
                  - {name: region, type: queryResult, query: region}
                extract: [%s, {table: w, connection: db}]
                steps: [%s]
                """.formatted(Json.PUBLIC.write(sql), extract, steps))
                .plan()));
    }

    private static Set<String> names(@Nullable String listed) {
        return listed == null ? Set.of() : Set.of(listed.split(","));
    }
}
