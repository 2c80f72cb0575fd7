package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.extract.database.SourceError;
import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.connection.MysqlConnection;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.job.Stage;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Inspection;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.sql.SqlError;
import dev.millrace.testing.Processes;
import dev.millrace.testing.RecordingExecution;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The table options, which mean the same on every kind of database. */
abstract class TableContract extends SourceTest {

    @BeforeEach
    void createTables() {
        database.execute("""
                CREATE TABLE t (id int PRIMARY KEY, name varchar(20), shop int, created INSTANT);
                INSERT INTO t VALUES (1, 'Ada', 1, '2026-01-01 00:00:00'), (2, 'ada', 2, '2026-01-31 23:59:59'),
                  (3, 'Ada', 3, '2026-02-01 00:00:00'), (4, 'Zoë 🙂 Bo', 1, '2037-01-01 00:00:00');
                CREATE TABLE shop (id int, region varchar(5)); INSERT INTO shop VALUES (1, '7'), (1, '7'), (2, '8');
                CREATE TABLE region (id int, is_open int); INSERT INTO region VALUES (7, 1), (8, 0)""");
    }

    @Test
    void selectsColumnsInAnyCaseAndRenames() {
        Jobs.Done job = jobs.table("as: people, columns: [NAME, id], filter: id <= 2");

        assertThat(job.csv("people")).isEqualTo("name,id\nAda,1\nada,2\n");
        assertThat(job.extraction("people").dataset().columns())
                .containsExactly(new Column("name", "character varying(20)"), new Column("id", "integer"));
        assertThat(job.log().get(0)).matches("Connection 'source' is (PostgreSQL|MariaDB|MySQL) \\d+.*");
        assertThat(job.log().get(1)).startsWith("people: SELECT ").endsWith("WHERE (id <= 2)");
    }

    @Test
    void theKeyIsTheOptionOrElseTheSelectedPrimaryKey() {
        assertThat(jobs.table("").extraction("t").key()).containsExactly("id");
        assertThat(jobs.table("key: [Shop, name]").extraction("t").key()).containsExactly("shop", "name");
        assertThat(jobs.table("columns: [name]").extraction("t").key()).isEmpty();
        assertFails(SourceError.INVALID_OPTION, () -> jobs.table("columns: [name], key: [id]"), "add it there");
    }

    @Test
    void anUnknownColumnIsAnErrorWhereverItStands() {
        for (String option : List.of(
                "columns: [nope]",
                "key: [nope]",
                "types: {nope: text}",
                "pseudonymize: [nope]",
                "delta: {column: nope}",
                "created: {column: nope, to: now}",
                "joins: [{table: shop, on: {nope: id}}]")) {
            assertFails(
                    CommonError.UNKNOWN_COLUMN,
                    () -> jobs.table(option),
                    "Extract 't'",
                    "'nope'",
                    "id, name, shop, created");
        }
    }

    @Test
    void anUnknownTableIsAnError() {
        assertFails(
                SourceError.UNKNOWN_TABLE,
                () -> jobs.run("extract: [{table: nope, connection: source}]"),
                "no table 'nope'");
    }

    @Test
    void aParameterInAFilterIsAValueAndASecretOneIsNotLogged() {
        Jobs.Done job = jobs.run("""
                parameters:
                  - {name: odd, type: string, value: "x\\\\' OR 1 = 1 -- "}
                  - {name: hidden, type: encrypted, value: "Zoë 🙂 Bo"}
                extract: [{table: t, connection: source, filter: "name IN ({{odd}}, {{hidden}})"}]""");

        assertThat(job.ids("t")).containsExactly(4);
        assertThat(job.log()).noneMatch(line -> line.contains("Zoë")).anyMatch(line -> line.contains("'***'"));
    }

    @Test
    void aBadFilterFailsWithItsReasonAndSpoilsNoLaterJob() {
        assertFails(SourceError.SOURCE_QUERY_FAILED, () -> jobs.table("filter: nope > 1"), "Extract 't'", "nope");
        assertFails(SqlError.SQL_SYNTAX, () -> jobs.table("filter: 'id = 1) OR (id = 2'"), ")");
        assertThat(jobs.table("filter: id = 1 -- only the first").ids("t")).containsExactly(1);
    }

    @Test
    void joinsNarrowTheRowsAndRepeatNone() {
        assertThat(jobs.table("joins: [{table: shop, on: {shop: id}}]").ids("t"))
                .containsExactly(1, 2, 4);
        assertThat(jobs.table(
                                "joins: [{table: shop, on: {shop: id}, joins: [{table: region, on: {region: id}, filter: is_open = 1}]}]")
                        .ids("t"))
                .containsExactly(1, 4);
    }

    @Test
    void theCreationPeriodIncludesBothEnds() {
        assertThat(jobs.table("created: {column: created, from: 2026-01-01, to: 2026-01-31}")
                        .ids("t"))
                .containsExactly(1, 2);
        assertThat(jobs.table("created: {column: created, from: '2026-02-01T01:00:00+01:00', to: now}")
                        .ids("t"))
                .containsExactly(3);
        assertThatThrownBy(() -> jobs.table("created: {column: created, from: soon}"))
                .hasMessageContaining("soon");
    }

    @Test
    void distinctTellsLetterCaseApartAndComesBeforeTheLimit() {
        assertThat(jobs.table("columns: [name], distinct: true").csv("t")).isEqualTo("name\nAda\nada\nZoë 🙂 Bo\n");
        assertThat(jobs.table("columns: [name], distinct: true, limit: 3").lines("t"))
                .hasSize(3);
        assertThat(jobs.table("columns: [name], distinct: true, limit: 1").lines("t"))
                .hasSize(1);
        assertThat(jobs.table("limit: 2").ids("t")).hasSize(2);
    }

    @Test
    void cutsTextByCharactersAndCountsTheCuts() {
        Jobs.Done job = jobs.table("columns: [name, created], filter: id > 2, maxStringLength: 5");

        assertThat(job.lines("t")).containsExactly("Ada,2026-02-01 00:00:00+00", "Zoë 🙂,2037-01-01 00:00:00+00");
        assertThat(job.extraction("t").notes()).containsExactly("Values cut to 5 characters: 1");
    }

    @Test
    void convertsTypesOrNamesTheColumnThatDoesNotFit() {
        Jobs.Done job =
                jobs.table("filter: id = 1, types: {id: 'numeric(5,2)', shop: boolean, created: date, name: string}");

        assertThat(job.lines("t")).containsExactly("1.00,Ada,true,2026-01-01");
        assertThat(job.extraction("t").dataset().columns())
                .extracting(Column::type)
                .containsExactly("numeric(5,2)", "text", "boolean", "date");
        assertFails(SourceError.VALUE_DOES_NOT_FIT, () -> jobs.table("types: {shop: boolean}"), "'shop'", "row 2");
    }

    @Test
    void pseudonymsAreKeyedUnlessTheConnectionNamesAPlainHash() {
        String options = "columns: [name], filter: id = 1, pseudonymize: [name]";
        assertThat(jobs.table(options).lines("t"))
                .containsExactly(new HmacUtils("HmacSHA256", Jobs.PSEUDONYM_KEY).hmacHex("Ada"));

        jobs.define(Documents.read(Documents.write(database.definition())
                .put("password", "test-password")
                .put("pseudonyms", "sha1")));
        assertThat(jobs.table(options).lines("t")).containsExactly(DigestUtils.sha1Hex("Ada"));
    }

    @Test
    void nullEmptyAndAwkwardTextComeThroughOnEveryPath() {
        database.execute("""
                CREATE TABLE texts (s text);
                INSERT INTO texts VALUES (NULL), (''), ('NULL'), ('007'), (' a,"b"\r\nZoë '), ('#')""");

        for (String path : List.of("", "batchSize: 2", "distinct: true")) {
            assertThat(jobs.run("extract: [{table: texts, connection: source, %s}]".formatted(path))
                            .csv("texts"))
                    .isEqualTo("s\n\n\"\"\nNULL\n007\n\" a,\"\"b\"\"\r\nZoë \"\n#\n");
        }
    }

    @Test
    void anIntermediateExtractReadsOnlyTheColumnsThatStepsUse() {
        jobs.define("{kind: Query, name: q, sql: SELECT name FROM t__csv WHERE shop = '1', output: {file: result}}");
        String subscription = "extract: [{table: t, connection: source, keep: %s}]\nsteps: [{query: q}]";

        assertThat(jobs.run(subscription.formatted(false))
                        .extraction("t")
                        .dataset()
                        .columnNames())
                .containsExactly("name", "shop");
        assertThat(jobs.run(subscription.formatted(true))
                        .extraction("t")
                        .dataset()
                        .columns())
                .hasSize(4);
    }

    @Test
    void aDisabledExtractIsNotRead() {
        assertThat(jobs.run(
                                "extract: [{table: nope, connection: source, enabled: false}, {table: shop, connection: source}]")
                        .names())
                .containsExactly("shop");
    }

    @Test
    void aPreviewReadsAFewRowsAndLeavesNoCursor() {
        Extraction preview = jobs.attempt(
                        jobs.tableRequest("delta: {column: created}").preview(2))
                .extraction("t");

        assertThat(preview.dataset().rows()).isEqualTo(2);
        assertThat(preview.cursor()).isNull();
    }

    @Test
    void allTablesAreReadFromOneSnapshot() throws Exception {
        database.execute(
                "CREATE TABLE a (n int); CREATE TABLE b (n int); INSERT INTO a VALUES (0); INSERT INTO b VALUES (0)");
        AtomicBoolean writing = new AtomicBoolean(true);
        FutureTask<Void> writer = new FutureTask<>(() -> {
            try (var connection = database.begin("SELECT 1")) {
                while (writing.get()) {
                    Database.execute(connection, "UPDATE a SET n = n + 1; UPDATE b SET n = n + 1");
                    connection.commit();
                }
            }
            return null;
        });
        new Thread(writer).start();
        Set<List<Integer>> seen = new HashSet<>();
        try {
            while (seen.size() < 15 && !writer.isDone()) {
                Jobs.Done job = jobs.run("extract: [{table: a, connection: source}, {table: b, connection: source}]");
                assertThat(job.ids("a")).isEqualTo(job.ids("b"));
                seen.add(job.ids("a"));
            }
        } finally {
            writing.set(false);
        }
        writer.get();
    }

    @Test
    void testsTheConnectionAndListsItsTables() {
        Inspection listing = jobs.inspect(database.definition(), Purpose.LIST_TABLES);

        assertThat(jobs.inspect(database.definition(), Purpose.TEST_CONNECTION).message())
                .startsWith("Connected to ");
        assertThat(listing.tables()).extracting(Inspection.SourceTable::name).containsExactly("region", "shop", "t");
        assertThat(listing.tables().get(2).key()).containsExactly("id");
        assertThat(listing.tables().get(2).columns()).contains(new Column("created", "timestamp with time zone"));
    }

    @Test
    void aWrongLoginIsTheUsersFaultAndAClosedPortIsAnOutage() {
        ObjectNode connection = Documents.write(database.definition());
        Definition stranger = Documents.read(connection.deepCopy().put("user", "stranger"));
        jobs.define(stranger);
        assertFails(SourceError.SOURCE_LOGIN_REFUSED, () -> jobs.table(""), "'source' can't log in");
        // MySQL may answer an unknown user with a way to log in that the driver lacks.
        assertThatThrownBy(() -> jobs.table("")).message().containsAnyOf("stranger", "sha256_password");
        assertThat(jobs.inspect((DatabaseConnection) stranger, Purpose.TEST_CONNECTION)
                        .ok())
                .isFalse();

        jobs.define(Documents.read(connection.put(
                "url", database.definition().url().replaceFirst(":\\d+/", ":" + Processes.freePort() + "/"))));
        assertFails(SourceError.SOURCE_UNAVAILABLE, () -> jobs.table(""), "'source' is not available");
    }

    @Test
    void theSourcesOwnTimeLimitIsNamed() {
        String version =
                jobs.inspect(database.definition(), Purpose.TEST_CONNECTION).message();
        String limit = version.contains("PostgreSQL")
                ? "options=-c%20statement_timeout=1000"
                : "sessionVariables="
                        + (version.contains("MariaDB") ? "max_statement_time=1" : "max_execution_time=1000");
        String url = database.definition().url();
        jobs.define(Documents.read(Documents.write(database.definition())
                .put("url", url + (url.contains("?") ? "&" : "?") + limit)
                .put("password", "test-password")));

        assertFails(SourceError.SOURCE_TIME_LIMIT, () -> jobs.table("filter: " + aMinutesSleep()), "time limit");
        jobs.define(
                "{kind: DataModel, name: masking, connection: source, objects: {shop: {key: id, optOut: {column: region}}}}");
        assertFails(SourceError.SOURCE_TIME_LIMIT, () -> jobs.table("filter: " + aMinutesSleep()), "time limit");
    }

    private String aMinutesSleep() {
        return database.definition() instanceof MysqlConnection ? "sleep(60) = 0" : "pg_sleep(60) IS NULL";
    }

    @Test
    void cancellingEndsARunningStatement() throws Exception {
        RecordingExecution execution = new RecordingExecution(folder);
        StageRequest request = jobs.tableRequest("filter: " + aMinutesSleep()).to(Stage.EXTRACT);
        CompletableFuture<?> job = CompletableFuture.runAsync(() -> jobs.attempt(request, execution));
        await().until(database::isSleeping);

        execution.cancel();

        assertThatThrownBy(() -> job.get(10, TimeUnit.SECONDS)).hasMessageContaining("cancelled");
        await().pollDelay(Duration.ZERO).until(() -> !database.isSleeping());
        assertThat(jobs.table("").ids("t")).hasSize(4);
    }
}
