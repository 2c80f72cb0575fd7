package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.stage.Cursor;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both test servers are seven hours behind UTC in winter, and the JVM is in neither zone. */
class TimeZoneTest {
    abstract static class Contract extends SourceTest {
        static final String DAILY = "extract: [{table: daily, connection: source}]";

        /** Gives new sessions a zone in which 01:00 to 02:00 comes twice on 1 November 2020, from 07:00 UTC. */
        abstract void useSummerTime();

        @BeforeEach
        void createSales() {
            database.execute("""
                    CREATE TABLE sales (id int, at INSTANT);
                    INSERT INTO sales VALUES (1, '2020-03-01 16:00:00'), (2, '2020-03-02 03:00:00.25'), (3, '2020-03-02 09:00:00');
                    CREATE VIEW t AS SELECT id, at, CAST(at AS date) AS day FROM sales;
                    CREATE VIEW daily AS SELECT day, count(*) AS n FROM t GROUP BY day""");
        }

        @ParameterizedTest
        @ValueSource(strings = {"", "batchSize: 1", "distinct: true"})
        void aViewHasTheSourcesDaysAndItsInstantsAreInUtc(String path) {
            database.execute("INSERT INTO sales VALUES (4, NULL)");

            assertThat(jobs.table(path).lines("t"))
                    .containsExactly(
                            "1,2020-03-01 16:00:00+00,2020-03-01",
                            "2,2020-03-02 03:00:00.25+00,2020-03-01",
                            "3,2020-03-02 09:00:00+00,2020-03-02",
                            "4,,");
            assertThat(jobs.run(jobs.request(DAILY).preview(9)).lines("daily"))
                    .containsExactly(",1", "2020-03-01,2", "2020-03-02,1");
        }

        @Test
        void aFilterSeesUtcUnlessItsExtractReadsAView() {
            String subscription = """
                    extract:
                      - {table: t, connection: source, filter: "at < '2020-03-02'"}
                      - {table: sales, connection: source, filter: "at < '2020-03-02'"}
                      - {table: sales, as: joined, connection: source, joins: [{table: t, on: {id: id}, filter: "day = '2020-03-01'"}]}
                      - {table: sales, as: nested, connection: source, filter: "id IN (SELECT id FROM t WHERE day = '2020-03-01')"}""";
            List<String> firstDay = List.of("1,2020-03-01 16:00:00+00", "2,2020-03-02 03:00:00.25+00");

            for (int run = 0; run < 2; run++) {
                Jobs.Done job = jobs.run(subscription);
                assertThat(job.ids("t")).containsExactly(1, 2);
                assertThat(job.lines("sales")).containsExactly(firstDay.get(0));
                assertThat(List.of(job.lines("joined"), job.lines("nested"))).containsOnly(firstDay);
            }
        }

        @Test
        void aSessionGoesBackToUtcForTheNextJob() {
            jobs.table("delta: {column: at}");

            assertThat(jobs.run("extract: [{table: sales, connection: source}]").lines("sales"))
                    .contains("1,2020-03-01 16:00:00+00");
        }

        @Test
        void aViewsCreationPeriodAndCursorAreInUtc() {
            assertThat(jobs.table("created: {column: at, to: 2020-03-01}").ids("t"))
                    .containsExactly(1);
            assertThat(jobs.table("created: {column: at, from: 2020-03-02, to: now}")
                            .ids("t"))
                    .containsExactly(2, 3);
            assertThat(jobs.table("created: {column: at, to: '2020-03-02T04:00:01+01:00'}")
                            .ids("t"))
                    .containsExactly(1, 2);

            jobs.cursors().put("t", Cursor.setByUser("2020-03-02 03:00"));
            assertThat(jobs.table("delta: {column: at}").ids("t")).containsExactly(2, 3);
            assertThat(jobs.cursors().get("t").value()).isEqualTo("2020-03-02 09:00:00+00");
            assertThat(jobs.table("delta: {column: at}").ids("t")).isEmpty();
        }

        @Test
        void aViewsDeltaLosesNoRowInTheHourThatComesTwice() {
            String options = "columns: [id, at], delta: {column: at, lookBack: 0s}";
            useSummerTime();
            database.execute("INSERT INTO sales VALUES (4, '2020-11-01 07:50:00')");
            assertThat(jobs.table(options).lines("t")).contains("4,2020-11-01 07:50:00+00");

            database.execute("INSERT INTO sales VALUES (5, '2020-11-01 08:10:00')");

            assertThat(jobs.table(options).lines("t")).containsExactly("5,2020-11-01 08:10:00+00");
            assertThat(jobs.table(options).lines("t")).isEmpty();
            assertThat(jobs.table("filter: 'EXTRACT(HOUR FROM at) = 1'").ids("t"))
                    .containsExactly(4, 5);
        }
    }

    @Nested
    class Postgres extends Contract {
        @Override
        Database newDatabase() {
            return Database.postgres();
        }

        @Override
        void useSummerTime() {
            database.execute("ALTER ROLE %s SET TimeZone = 'America/Denver'"
                    .formatted(database.definition().user()));
        }

        @ParameterizedTest
        @ValueSource(strings = {"DATABASE", "ROLE"})
        void theZoneOfTheDatabaseOrTheRoleWins(String kind) {
            String name = kind.equals("ROLE")
                    ? database.definition().user()
                    : StringUtils.substringAfterLast(database.definition().url(), '/');
            database.execute("ALTER %s %s SET TimeZone = 'Asia/Tokyo'".formatted(kind, name));

            assertThat(jobs.run(DAILY).lines("daily")).containsExactly("2020-03-02,3");
        }

        @Test
        void theUrlCanNameAZone() {
            jobs.define(database.with("url", database.definition().url() + "?options=-c%20TimeZone=UTC"));

            assertThat(jobs.run(DAILY).lines("daily")).containsExactly("2020-03-01,1", "2020-03-02,2");
        }

        @Test
        void aViewSpellsEveryKindOfInstantAsItsTableDoes() {
            database.execute("""
                    CREATE DOMAIN moment AS timestamptz(3);
                    CREATE TABLE odd (at timestamptz, d moment, list timestamptz[], span tstzrange, spans tstzmultirange);
                    INSERT INTO odd VALUES
                      ('infinity', '-infinity', '{{"2020-01-01 01:02:03.5",NULL},{infinity,"1800-01-01"}}', '[2020-01-01,)', '{[2020-01-01,2020-07-01)}'),
                      ('0044-03-15 12:00 BC', '12020-01-01', '{"0044-03-15 BC"}', 'empty', '{}'), (NULL, NULL, NULL, NULL, NULL);
                    CREATE VIEW seen AS TABLE odd""");

            Jobs.Done job = jobs.run("extract: [{table: odd, connection: source}, {table: seen, connection: source}]");

            assertThat(job.csv("seen")).isEqualTo(job.csv("odd")).contains("0044-03-15 12:00:00+00 BC");
        }

        @Test
        void theFingerprintIsTheFirstReleasesHoweverTheConditionsAreSent() {
            jobs.run("""
                    parameters: [{name: key, type: encrypted, value: "7"}]
                    extract: [{table: t, connection: source, filter: "id < {{key}}", created: {column: at, to: 2020-03-01}, delta: {column: at}}]""");

            assertThat(jobs.cursors().get("t").fingerprint())
                    .isEqualTo(DigestUtils.sha256Hex(database.definition().url() + """

                    at
                    "public"."t"
                    clear
                    []
                    {}
                    []
                    []
                    null false
                    (id <  '7' ) AND "t"."at" < CAST('2020-03-01' AS DATE) + INTERVAL '1' DAY
                    """));
        }
    }

    @Nested
    class MariaDb extends Contract {
        @Override
        Database newDatabase() {
            return Database.mariaDb();
        }

        @Override
        void useSummerTime() {
            database.execute("""
                    INSERT INTO mysql.time_zone VALUES (1, 'N'); INSERT INTO mysql.time_zone_name VALUES ('Mountains', 1);
                    INSERT INTO mysql.time_zone_transition_type VALUES (1, 0, -25200, 0, 'MST'), (1, 1, -21600, 1, 'MDT');
                    INSERT INTO mysql.time_zone_transition VALUES
                      (1, UNIX_TIMESTAMP('2020-03-08 09:00:00'), 1), (1, UNIX_TIMESTAMP('2020-11-01 08:00:00'), 0)""");
            jobs.define(database.with("url", database.definition().url() + "?sessionVariables=time_zone='Mountains'"));
        }

        @Test
        void aVirtualColumnThatIsMadeFromAnInstantHasTheSourcesDays() {
            String sales = "extract: [{table: sales, connection: source, filter: \"at < '2020-03-02'\"}]";
            database.execute("ALTER TABLE sales ADD twice int AS (id * 2) VIRTUAL");
            assertThat(jobs.run(sales).ids("sales")).containsExactly(1);

            database.execute("ALTER TABLE sales ADD day date AS (CAST(at AS date)) VIRTUAL");

            assertThat(jobs.run(sales).lines("sales"))
                    .containsExactly(
                            "1,2020-03-01 16:00:00+00,2,2020-03-01", "2,2020-03-02 03:00:00.25+00,4,2020-03-01");
        }

        @Test
        void aViewsZeroTimestampStaysZero() {
            database.execute("UPDATE sales SET at = 0 WHERE id = 1");

            assertThat(jobs.table("columns: [at], filter: id = 1").lines("t"))
                    .containsExactly("0000-00-00 00:00:00+00");
            assertThat(jobs.table("created: {column: at, to: 2020-03-01}").ids("t"))
                    .containsExactly(1);
        }
    }
}
