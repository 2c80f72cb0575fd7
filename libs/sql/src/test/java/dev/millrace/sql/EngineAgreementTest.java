package dev.millrace.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.json.Fields;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.query.Engine;
import dev.millrace.model.query.Query;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the lexer and the builder write, read by the real engines. */
class EngineAgreementTest {
    private static final String LONG = "X".repeat(70);
    private static final List<String> COLUMNS = List.of("ID", "Région", "month", "r.Amount", LONG + "a", LONG + "b");
    private static final Map<Engine, Connection> ENGINES = new EnumMap<>(Engine.class);

    @BeforeAll
    static void createTables() throws SQLException {
        ENGINES.put(Engine.POSTGRES, TestPostgres.newDatabase().connect());
        ENGINES.put(Engine.H2, DriverManager.getConnection("jdbc:h2:mem:" + H2Settings.DATABASE));
        ENGINES.put(Engine.DUCKDB, DriverManager.getConnection("jdbc:duckdb:"));
        String columns = PhysicalNames.ofColumns(COLUMNS).stream()
                .map(name -> '"' + name + "\" VARCHAR")
                .collect(joining(", "));
        for (Connection engine : ENGINES.values()) {
            try (Statement statement = engine.createStatement()) {
                statement.execute("""
                        CREATE TABLE sales__csv (%s);
                        INSERT INTO sales__csv VALUES ('1', 'North', 'Jan', '1.50', 'a', 'b'), ('2', 'North', 'Feb', '2', 'a', 'b'),
                            ('3', 'South', 'Jan', '10', 'a', 'b'), ('04', '50%%', NULL, '4', 'a', 'b');
                        CREATE TABLE targets (id INTEGER, goal DECIMAL(5,1), met BOOLEAN);
                        INSERT INTO targets VALUES (1, 5, true), (4, 7, false)""".formatted(columns));
            }
        }
    }

    @AfterAll
    static void disconnect() throws SQLException {
        for (Connection engine : ENGINES.values()) {
            engine.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void anyValueComesBackAsItWasGiven(Engine engine) throws SQLException {
        String escaped = engine == Engine.H2 ? "'<{{v}}'" : "E'\\074{{v}}'";
        String sql = "SELECT {{v}} AS a, '<{{v}}' AS b, $$<{{v}}$$ AS c, /* {{no}} */ %s AS d".formatted(escaped);
        Random random = new Random(6);
        for (int i = 0; i < 300; i++) {
            String value = LexerPropertyTest.randomText(random, 8);

            assertThat(run(engine, sql, Parameters.NONE.with("v", value)).get(1))
                    .containsExactly(value, "<" + value, "<" + value, "<" + value);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aValueTakesTheTypeThatItsPlaceNeeds(Engine engine) throws SQLException {
        Query query = query(engine, """
                parameters: [{name: n, type: string, value: 1}, {name: flag, type: boolean, value: true},
                             {name: unset, type: boolean}, {name: day, type: date, value: 2027-01-02}],
                sql: "SELECT id FROM targets WHERE id = {{n}} AND met = {{flag}} AND {{flag}} AND 'true' = '{{flag}}'
                      AND {{unset}} IS NULL AND DATE '2027-01-03' > {{day}} AND DATE {{day}} > DATE '2027-01-01'\"""");

        assertThat(lines(query)).containsExactly("id", "1");
    }

    @ParameterizedTest
    @EnumSource
    void aPeriodsEndServesAsADateAndABooleanAsText(Engine engine) throws SQLException {
        Query query = query(engine, """
                parameters: [{name: flag, type: boolean, value: true},
                             {name: end, type: relativeDate, value: {period: month, range: end, asOf: 2027-01-02}}],
                sql: "SELECT CAST({{end}} AS DATE) AS d, {{end}} || '!' AS t FROM sales__csv s
                      WHERE id = '1' AND s.Région <> {{flag}} AND {{flag}} AND Région > {{end}}
                      AND DATE '2027-01-31' BETWEEN '2027-01-01' AND {{end}} AND TIMESTAMP {{end}} > DATE '2027-01-31'\"""");

        assertThat(lines(query)).containsExactly("d,t", "2027-01-31,2027-01-31 23:59:59.999999!");
    }

    @ParameterizedTest
    @EnumSource
    void columnsAreFoundInAnyLetterCaseAndAtAnyLength(Engine engine) throws SQLException {
        String sql =
                "SELECT \"Id\", RÉGION, S.\"R.AMOUNT\" AS \"Sum Due\", %sB, upper(month) FROM \"Sales__csv\" s WHERE id = '1'"
                        .formatted(LONG);

        assertThat(run(engine, sql, Parameters.NONE))
                .containsExactly(
                        List.of("Id", "RÉGION", "Sum Due", LONG + "B", "upper(month)"),
                        List.of("1", "North", "1.50", "b", "JAN"));
        assertThat(run(engine, "SELECT * FROM sales__csv ORDER BY id", Parameters.NONE)
                        .get(0))
                .isEqualTo(COLUMNS);
    }

    @ParameterizedTest
    @EnumSource
    void aColumnNamedLikeAKeywordIsFoundWhereOnlyAValueCanStand(Engine engine) throws SQLException {
        String sql = """
                WITH t ("user", "desc", "end", "rows", "at") AS (VALUES ('ann', 'b', 'c', 'd', 'e'))
                SELECT User, t.desc, CASE WHEN end = 'c' THEN at END AS e,
                       max(rows) OVER (ORDER BY desc DESC ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS r
                FROM t ORDER BY desc DESC""";

        assertThat(run(engine, sql, Parameters.NONE, List.of("user", "desc", "end", "rows", "at", "row", "order")))
                .containsExactly(List.of("User", "desc", "e", "r"), List.of("ann", "b", "e", "d"));
    }

    @ParameterizedTest
    @EnumSource
    void noHeaderHoldsAValue(Engine engine) throws SQLException {
        String sql = "SELECT length({{key}}), * FROM (SELECT upper(id || {{key}}) FROM sales__csv) t";

        assertThat(run(engine, sql, Parameters.NONE.with("key", "hunter2")).get(0))
                .hasSize(2)
                .noneMatch(header -> header.contains("hunter2"));
    }

    @Test
    void aCollationKeepsItsNameBesideAColumnOfThatName() throws SQLException {
        assertThat(run(Engine.POSTGRES, "SELECT 'a' < 'B' COLLATE \"C\" AS less", Parameters.NONE, List.of("c"))
                        .get(1))
                .containsExactly("f");
    }

    @ParameterizedTest
    @EnumSource
    void aBuilderJoinsFiltersAndSorts(Engine engine) throws SQLException {
        Query query = query(engine, """
                builder: {
                  select: [{column: s.ID, type: integer}, t.goal, {value: "it's", as: order}, {expression: lower(Région), as: r}],
                  from: {table: sales__csv, as: s},
                  joins: [{table: targets, as: t, keep: left, match: {t.id: s.ID}, type: integer}],
                  where: [{any: [{column: month, blank: true}, {all: [{column: Région, startsWith: No}, {column: month, oneOf: [Jan, Feb]}]}]},
                          {column: r.Amount, type: "decimal(5,2)", greaterThan: 1, lessThan: 10},
                          {column: month, contains: "%", not: true}],
                  orderBy: [{column: s.ID, descending: true}],
                  limit: 2}""");

        assertThat(lines(query)).containsExactly("ID,goal,order,r", "4,7.0,it's,50%", "2,null,it's,north");
    }

    @ParameterizedTest
    @EnumSource
    void aBuilderGroupsAndPivots(Engine engine) throws SQLException {
        Query query = query(engine, """
                builder: {
                  select: [{column: Région, as: Area}, {aggregate: count}, {column: ID, type: integer, aggregate: average}],
                  from: sales__csv,
                  where: [{column: month, blank: false}],
                  groupBy: [Area],
                  pivot: {column: month, values: [Jan, Feb], cell: {column: r.Amount, type: "decimal(5,2)", aggregate: sum}},
                  orderBy: [Area]}""");

        assertThat(lines(query))
                .containsExactly("Area,count,ID,Jan,Feb", "North,2,1.500000,1.50,2.00", "South,1,3.000000,10.00,null");
    }

    @ParameterizedTest
    @EnumSource
    void aBuilderQuotesEveryKeywordThatAnEngineMinds(Engine engine) throws SQLException {
        Set<String> words = new TreeSet<>(
                List.of(ENGINES.get(Engine.H2).getMetaData().getSQLKeywords().split(",")));
        run(Engine.POSTGRES, "SELECT word FROM pg_get_keywords()", Parameters.NONE)
                .forEach(words::addAll);
        run(Engine.DUCKDB, "SELECT keyword_name FROM duckdb_keywords()", Parameters.NONE)
                .forEach(words::addAll);
        List<String> misread = new ArrayList<>();
        for (String word : words) {
            String sql = query(
                            engine,
                            "builder: {from: t, select: ['%1$s'], where: [{column: '%1$s', equals: x}], orderBy: ['%1$s']}"
                                    .formatted(word))
                    .sql();
            String table = "WITH t AS (SELECT 'x' AS \"%s\") ".formatted(PhysicalNames.of(word));
            if (catchThrowable(() -> assertThat(run(engine, table + sql, Parameters.NONE, List.of(word))
                                    .get(1))
                            .containsExactly("x"))
                    != null) {
                misread.add(word);
            }
        }

        assertThat(words).hasSizeGreaterThan(400);
        assertThat(misread).isEmpty();
    }

    private static Query query(Engine engine, String fields) {
        return Requests.definition(
                "{kind: Query, name: q, output: {file: f}, engine: %s, %s}".formatted(Fields.spelling(engine), fields),
                Query.class);
    }

    private static List<String> lines(Query query) throws SQLException {
        return run(query.engine(), query.sql(), Parameters.NONE.with(query)).stream()
                .map(row -> String.join(",", row))
                .toList();
    }

    private static List<List<String>> run(Engine engine, String sql, Parameters parameters) throws SQLException {
        return run(engine, sql, parameters, COLUMNS);
    }

    /** The headers, then the rows. */
    private static List<List<String>> run(Engine engine, String sql, Parameters parameters, List<String> columns)
            throws SQLException {
        SelectStatement select = SelectStatement.parse(sql, SqlDialect.of(engine));
        try (Statement statement = ENGINES.get(engine).createStatement()) {
            statement.setEscapeProcessing(false);
            KnownColumns known =
                    new KnownColumns(columns.stream().map(Column::text).toList());
            ResultSet result = statement.executeQuery(select.render(known, parameters));
            List<String> labels = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                labels.add(result.getMetaData().getColumnLabel(column));
            }
            List<List<String>> rows = new ArrayList<>(List.of(select.headers(labels, columns)));
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= labels.size(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
