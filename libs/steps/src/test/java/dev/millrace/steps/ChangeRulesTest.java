package dev.millrace.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.StreamContents;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.state.ChangeRules;
import dev.millrace.testing.Requests;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeRulesTest {
    /** The deltas a and b, the whole w, and c, which a changes step makes. */
    private static final String SOURCES = """
            kind: Subscription
            name: s
            extract:
              - {table: a, connection: db, delta: {column: at}, keep: true}
              - {table: b, connection: db, delta: {column: at}, keep: true}
              - {table: w, connection: db}
              - {file: 'in/*', as: moved, moveTo: done}
            """;

    private static final String CHANGES = "{changes: {key: [id]}, from: w, as: c}";
    private static final String LOAD = "load: [{dataset: r, key: [id]}]";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM job.a JOIN job.w USING (id)                                       |
            SELECT * FROM job.a UNION ALL SELECT * FROM b__csv                              |
            WITH x AS (TABLE job.a), y AS (TABLE job.b) TABLE x UNION ALL TABLE y           |
            SELECT * FROM job.a JOIN job.moved USING (id)                                   |
            SELECT country, count(*) FROM job.a GROUP BY 1                                  |
            SELECT * FROM job.a JOIN b__csv USING (id)                                      | JOINS_DELTAS
            SELECT * FROM job.a x, job.a y WHERE x.boss = y.id                              | JOINS_DELTAS
            SELECT * FROM job.w JOIN (job.a JOIN job.b USING (id)) j USING (id)             | JOINS_DELTAS
            SELECT * FROM job.a WHERE id IN (SELECT id FROM job.b)                          | JOINS_DELTAS
            SELECT (SELECT v FROM job.b WHERE b.id = a.id) FROM job.a                       | JOINS_DELTAS
            WITH x AS (SELECT * FROM job.b) SELECT * FROM job.a LEFT JOIN x USING (id)      | JOINS_DELTAS
            SELECT id FROM job.a EXCEPT SELECT id FROM job.b                                | JOINS_DELTAS
            SELECT * FROM job.a, LATERAL (SELECT * FROM job.b WHERE b.id = a.id) x          | JOINS_DELTAS
            SELECT * FROM job.c                                                             |
            SELECT c.*, w.v FROM job.c JOIN job.w USING (id)                                |
            SELECT id, _change AS op FROM job.c                                             |
            SELECT id, CASE _change WHEN 'delete' THEN 'D' ELSE 'U' END AS op FROM c__csv   |
            SELECT id FROM job.c WHERE _change <> 'delete'                                  |
            WITH live AS (SELECT * FROM job.c WHERE "_change" <> 'delete') SELECT id FROM live |
            SELECT id FROM job.c                                                            | DELETES_DROPPED
            SELECT id FROM job.c WHERE _change = 'insert' OR n > 5                          | DELETES_DROPPED
            SELECT id FROM job.c WHERE _change <> 'insert'                                  | DELETES_DROPPED
            SELECT id FROM job.c WHERE _change IS NOT NULL                                  | DELETES_DROPPED
            SELECT id FROM job.c WHERE n > 5 AND c._change IN ('insert', 'update')          |
            SELECT id FROM job.c WHERE _change = 'delete'                                   |
            SELECT id FROM job.c ORDER BY _change                                           | DELETES_DROPPED
            SELECT w.* FROM job.c JOIN job.w USING (id)                                     | DELETES_DROPPED
            SELECT * FROM (SELECT id FROM job.c) x                                          | DELETES_DROPPED
            SELECT id FROM (SELECT id, _change AS op FROM job.c) x                          | DELETES_DROPPED
            SELECT * EXCLUDE (_change) FROM job.c                                           | DELETES_DROPPED
            SELECT id, 'update' AS _change FROM job.c                                       | DELETES_DROPPED
            SELECT id FROM job.c WHERE _change = 'insert' UNION ALL SELECT id FROM job.c    | DELETES_DROPPED
            """)
    void judgesAQueryWhoseRowsGoToAFile(String sql, @Nullable String expected) {
        assertQuery(sql, "output: {file: r}", "", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT id, upper(v) FROM job.a WHERE n > (SELECT avg(n) FROM job.w) ORDER BY 1  |
            SELECT id, (SELECT count(*) FROM job.w WHERE w.a = a.id) FROM job.a             |
            SELECT * FROM job.a LEFT JOIN (SELECT id, sum(n) FROM job.w GROUP BY id) x USING (id) |
            SELECT DISTINCT country AS id FROM job.a                                        |
            SELECT DISTINCT ON (a.id) * FROM job.a                                          |
            SELECT id, count(*) FROM job.w GROUP BY id                                      |
            SELECT id, count(*) FROM job.a GROUP BY id                                      | PARTIAL_TOTALS
            SELECT 1 AS id, round(sum(n)) FROM job.moved                                    | PARTIAL_TOTALS
            SELECT * FROM job.a JOIN job.moved USING (id)                                   | PARTIAL_TOTALS
            SELECT * FROM job.w WHERE EXISTS (SELECT 1 FROM job.a WHERE a.id = w.id) = false | PARTIAL_TOTALS
            SELECT id FROM job.c WHERE _change <> 'delete'                                  | DELETES_DROPPED
            SELECT a.no AS id FROM job.a JOIN job.w ON w.id = a.w WHERE open                |
            SELECT w.id FROM job.a JOIN job.w ON w.id = a.w                                 | STALE_ROWS

            SELECT concat(no) AS id FROM job.a WHERE open                                   | STALE_ROWS
            SELECT id, rank() OVER (ORDER BY n) FROM job.a                                  | PARTIAL_TOTALS
            SELECT * FROM (SELECT * FROM job.a LIMIT 5) x                                   | PARTIAL_TOTALS
            SELECT DISTINCT ON (country) * FROM job.a                                       | PARTIAL_TOTALS
            SELECT w.id, sum(w.n) FROM job.w JOIN job.a ON a.id = w.a GROUP BY 1            | PARTIAL_TOTALS
            SELECT w.id, a.v FROM job.w LEFT JOIN job.a USING (id)                          | PARTIAL_TOTALS
            SELECT w.id, a.v FROM job.a RIGHT JOIN job.w USING (id)                         | PARTIAL_TOTALS
            SELECT * FROM job.w WHERE NOT EXISTS (SELECT 1 FROM job.a WHERE a.id = w.id)    | PARTIAL_TOTALS
            SELECT id, _change AS op FROM job.c                                             | DELETES_DROPPED
            """)
    void judgesAQueryWhoseRowsAreLoaded(String sql, @Nullable String expected) {
        assertThat(codes(query(sql, "output: {file: r}"), "steps: [%s, {query: q}]\n%s".formatted(CHANGES, LOAD)))
                .isEqualTo(listed(expected));
        assertThat(codes(
                        query(sql, "output: {file: r}"),
                        "steps: [%s, {query: q}]\n%s".formatted(CHANGES, LOAD.replace("]}", "], mode: merge}"))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM job.moved                                                                         |
            SELECT * FROM x__t WHERE k NOT IN (SELECT k FROM job.a) UNION ALL SELECT * FROM job.a           |
            SELECT t.* FROM x__t t LEFT JOIN job.a d ON d.k = t.k WHERE d.k IS NULL UNION ALL TABLE job.a   |
            SELECT k, coalesce(a.v, t.v) FROM x__t t FULL JOIN job.a USING (k)                              |
            SELECT DISTINCT ON (k) k, v FROM (SELECT *, 1 FROM job.a UNION ALL SELECT *, 2 FROM x__t) u     |
            SELECT t.* FROM x__t t LEFT JOIN job.c d ON d.k = t.k WHERE d.k IS NULL UNION ALL SELECT k FROM job.c WHERE _change <> 'delete' | DELTA_NOT_MERGED
            SELECT * FROM x__t WHERE k NOT IN (SELECT k FROM job.a) UNION ALL (TABLE job.a LIMIT 1)         | PARTIAL_TOTALS
            SELECT * FROM job.a                                                                             | DELTA_NOT_MERGED
            SELECT * FROM x__t UNION ALL SELECT a.* FROM job.a JOIN job.w ON a.id = w.id                    | DELTA_NOT_MERGED
            SELECT a.k, t.v FROM job.a LEFT JOIN x__t t ON t.k = a.k                                        | DELTA_NOT_MERGED
            SELECT * FROM x__t WHERE k IN (SELECT k FROM job.a)                                             | DELTA_NOT_MERGED
            SELECT * FROM y__t WHERE k NOT IN (SELECT k FROM job.a) UNION ALL SELECT * FROM job.a           | DELTA_NOT_MERGED

            SELECT * FROM x__t WHERE k NOT IN (SELECT k FROM job.a) UNION ALL SELECT k, count(*) FROM job.a GROUP BY k | PARTIAL_TOTALS
            """)
    void judgesAQueryThatWritesATable(String sql, @Nullable String expected) {
        assertQuery(sql, "output: {lookupTable: x}", "", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {selectColumns: {columns: [id, _CHANGE]}, as: r}                                          |
            {filter: {action: remove, any: [{column: _change, equals: delete}]}}, {selectColumns: {columns: [id]}, as: r} | DELETES_DROPPED
            {distinct: {columns: [id]}, from: a, as: r}                                               |
            {selectColumns: {columns: [id]}, as: r}                                                   | DELETES_DROPPED
            {selectColumns: {except: [_change]}, as: r}                                               | DELETES_DROPPED
            {mapHeaders: {columns: [_change], to: [op]}, as: r}                                       | DELETES_DROPPED
            {rules: ["_change = 'update'"], as: r}                                                    | DELETES_DROPPED
            {distinct: {columns: [country]}, from: a, as: r}                                          | PARTIAL_TOTALS
            {rowNumbers: {}, from: a}, {sort: {by: [id]}, as: r}                                      | PARTIAL_TOTALS
            {pivot: {nameColumn: n, valueColumn: v}, from: a, as: r}                                  | PARTIAL_TOTALS
            {unpivot: {columns: [x], nameColumn: n, valueColumn: v, aggregate: sum}, from: a, as: r}  | PARTIAL_TOTALS
            {rules: ["n = count(*) OVER ()"], from: a, as: r}                                         | PARTIAL_TOTALS
            {stack: {with: [a]}, from: w, as: x}, {changes: {key: [id]}, as: r}                       | CHANGES_ON_DELTA
            """)
    void judgesTabularSteps(String steps, @Nullable String expected) {
        assertThat(codes("", "steps: [%s, %s]\n%s".formatted(CHANGES, steps, LOAD)))
                .isEqualTo(listed(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        action: remove, any: [{column: _change, equals: delete}, {column: n, equals: x}]    |
        action: keep, all: [{column: _change, oneOf: [insert, update]}]                     |
        action: keep, any: [{column: _change, equals: insert}, {column: n, equals: x}]      | DELETES_DROPPED
        action: keep, all: [{column: _change, equals: insert, not: true}]                   | DELETES_DROPPED
        """)
    void onlyAFilterThatSortsOutTheDeletesMakesTheirMarkNeedless(String filter, @Nullable String expected) {
        assertThat(codes(
                        "", "steps: [%s, {filter: {%s}}, {selectColumns: {columns: [id]}}]".formatted(CHANGES, filter)))
                .isEqualTo(listed(expected));
    }

    @Test
    void aParameterThatIsWorkedOutFromChangesIsATotal() {
        String total = "{kind: Query, name: total, sql: 'SELECT sum(n) FROM job.a'}\n---\n";
        assertThat(codes(
                        total
                                + query(
                                        "SELECT id, n / {{total}} AS share FROM job.a",
                                        "parameters: [{name: total, type: queryResult, query: total}], output: {file: r}"),
                        "steps: [{query: q}]\n" + LOAD))
                .containsExactly("PARTIAL_TOTALS");
    }

    @Test
    void changesThatMeetOtherRowsAreNotBothLoadedAndPublished() {
        assertQuery(
                "SELECT a.id, w.v FROM job.a JOIN job.w ON w.id = a.w",
                "output: {file: r}",
                LOAD + "\npublish: {datasets: [r], to: [{connection: files}]}",
                "STALE_ROWS");
    }

    @Test
    void aQuerysLimitIsATotalToo() {
        assertQuery("SELECT * FROM job.a", "limit: 5, output: {file: r}", LOAD, "PARTIAL_TOTALS");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                          |
            publish: {to: [{connection: files}]}                                        |
            steps: [{distinct: {}, from: a}], publish: {to: [{connection: files}]}      |
            load: [{dataset: a}]                                                        |
            load: [{dataset: w}]                                                        | UNDELIVERED_EXTRACT
            publish: {datasets: [w], to: [{connection: files}]}                         | UNDELIVERED_EXTRACT
            steps: [{distinct: {}, from: w}], publish: {to: [{connection: files}]}      | UNDELIVERED_EXTRACT
            steps: [{distinct: {}, from: a, enabled: false}], publish: {to: [{connection: files}]} | UNDELIVERED_EXTRACT
            """)
    void aDeltaMustGoSomewhereIfAnythingDoes(String fields, @Nullable String expected) {
        assertThat(codes(Requests.of(
                        "{kind: Subscription, name: s, extract: [{table: a, connection: db, delta: {column: at}}, {table: w, connection: db}], %s}"
                                .formatted(fields))))
                .isEqualTo(listed(expected));
    }

    @ParameterizedTest
    @CsvSource({"W, INPUT_HIDES_DATASET", "c, INPUT_HIDES_DATASET", "r,"})
    void anInputMayNotHideADatasetThatTheJobHasMade(String name, @Nullable String expected) {
        assertThat(codes(
                        query(
                                "SELECT 1",
                                "inputs: [{subscription: other, dataset: %s}], changesOnly: true, output: {file: r}"
                                        .formatted(name)),
                        "steps: [%s, {query: q}]".formatted(CHANGES)))
                .isEqualTo(listed(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            latest | SELECT * FROM job.x                            | true  |
            latest | SELECT * FROM job.x                            | false | CHANGES_NOT_FOLLOWED
            latest | SELECT x.* FROM job.x JOIN job.a USING (id)    | true  | JOINS_DELTAS
            all    | SELECT a.id, x._change FROM job.x JOIN job.a USING (id) | false |
            all    | SELECT DISTINCT ON (id) id, v FROM job.x       | false | DELETES_DROPPED
            """)
    void aStreamOfChangesStaysOne(String streams, String sql, boolean follows, @Nullable String expected) {
        String query = query(
                sql, "inputs: [{subscription: other, dataset: x, streams: %s}], output: {file: r}".formatted(streams));
        Requests definitions = Requests.of(query + SOURCES + "steps: [{query: q}]\n" + LOAD)
                .streams(new StreamContents(
                        "other", "x", true, false, List.of("_change"), false, List.of(), List.of(), false, follows));

        assertThat(codes(definitions)).isEqualTo(listed(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | job.hcp JOIN job.address ON address.owner = hcp.id                                      |
            0 | job.hcp JOIN job.address ON address.city = hcp.city                                     | JOINS_DELTAS
            0 | job.hcp JOIN job.hco ON hcp.employer = hco.id                                           | JOINS_DELTAS
            1 | job.hcp JOIN job.hco ON hcp.employer = hco.id JOIN job.address ON address.owner = hcp.id |
            """)
    void aDataModelsDeltasMayBeJoinedAlongTheLinksThatItFollows(int levels, String from, @Nullable String expected) {
        Requests definitions =
                Requests.of(query("SELECT hcp.id FROM " + from, "output: {file: r}") + """
                kind: DataModel
                name: m
                connection: db
                objects:
                  hco: {key: id, changed: at}
                  hcp: {key: id, changed: at, parent: {column: employer, object: hco}}
                  address: {key: id, owner: {column: owner, object: hcp}}
                ---
                {kind: Subscription, name: s, extract: [{model: m, related: {levels: %s}}], steps: [{query: q}]}
                """.formatted(levels));

        assertThat(codes(definitions)).isEqualTo(listed(expected));
    }

    private static void assertQuery(String sql, String fields, String rest, @Nullable String expected) {
        String steps = "steps: [%s, {query: q}]\n%s".formatted(CHANGES, rest);
        assertThat(codes(query(sql, fields), steps)).isEqualTo(listed(expected));
        assertThat(codes(query(sql, fields + ", changesOnly: true"), steps)).isEmpty();
    }

    private static String query(String sql, String fields) {
        return "{kind: Query, name: q, sql: %s, %s}\n---\n".formatted(Json.PUBLIC.write(sql), fields);
    }

    private static List<String> codes(String query, String fields) {
        return codes(Requests.of(query + SOURCES + fields));
    }

    private static List<String> codes(Requests definitions) {
        return ChangeRules.brokenBy(DataFlow.of(definitions.plan())).stream()
                .map(Problem::code)
                .toList();
    }

    private static List<String> listed(@Nullable String code) {
        return Stream.ofNullable(code).toList();
    }
}
