package dev.millrace.extract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.database.SourceError;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.stage.Purpose;
import dev.millrace.testing.Requests;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data models, which work alike on every kind of database. */
abstract class ModelContract extends SourceTest {
    private static final String MODEL = """
            kind: DataModel
            name: network
            connection: source
            reference: codes
            objects:
              hco: {key: id, changed: changed, recordState: state, parent: {column: above, object: hco}}
              hcp:
                key: id
                changed: changed
                recordState: state
                optOut: {column: opt_out, keep: [state]}
                parent: {column: hco, object: hco}
              address: {key: id, changed: changed, owner: {column: hcp, object: hcp}}
              phone: {table: phones, key: id, owner: {column: address, object: address}}
            """;

    @BeforeEach
    void createNetwork() {
        database.execute("""
                CREATE TABLE hco (id int PRIMARY KEY, state text, above int, changed date);
                INSERT INTO hco VALUES (10, 'VALID', 30, '2020-01-01'), (20, 'INVALID', -1, '2020-01-01'), (30, 'VALID', NULL, '2020-01-01');
                CREATE TABLE hcp (id int PRIMARY KEY, name varchar(3), born date, state text, opt_out char(1), hco int, changed date);
                INSERT INTO hcp VALUES (1, 'Ada', '1980-01-01', 'VALID', 'N', 10, '2020-01-01'),
                  (2, 'Bo', '1990-01-01', 'VALID', 'Y', 20, '2020-01-01'), (3, 'Cy', NULL, 'INVALID', NULL, 10, '2020-01-01');
                CREATE TABLE address (id int PRIMARY KEY, hcp int, street text, changed date);
                INSERT INTO address VALUES (1, 1, 'Oak', '2020-01-01'), (2, 2, 'Elm', '2020-01-01'), (3, 3, 'Ash', '2020-01-01'), (4, 1, 'Fir', '2020-01-01');
                CREATE TABLE phones (id int, address varchar(5), digits text); INSERT INTO phones VALUES (1, '1', '555'), (2, '2', NULL);
                CREATE TABLE codes (code text); INSERT INTO codes VALUES ('VALID')""");
        jobs.define(MODEL);
    }

    private Jobs.Done export(String options) {
        return jobs.run("extract: [{model: network, %s}]".formatted(options));
    }

    private String ids(String options) {
        Jobs.Done job = export(options);
        return job.names().stream().map(name -> name + job.ids(name)).collect(joining(" "));
    }

    @Test
    void masksOptedOutRecordsAndAllThatTheyOwn() {
        Jobs.Done job = export("objects: all");

        assertThat(job.lines("hcp"))
                .containsExactly(
                        "1,Ada,1980-01-01,VALID,N,10,2020-01-01",
                        "2,Data Privacy,,VALID,Y,20,",
                        "3,Cy,,INVALID,,10,2020-01-01");
        assertThat(job.lines("address")).contains("1,1,Oak,2020-01-01", "2,2,Data Privacy,");
        assertThat(job.lines("phone")).containsExactly("1,1,555", "2,2,Data Privacy");
        assertThat(job.extraction("hcp").dataset().columns()).contains(Column.text("name"), new Column("born", "date"));
    }

    @ParameterizedTest
    @CsvSource({"boolean, true, false", "int, 1, 0", "text, 'lower(''TRUE'')', NULL"})
    void theFlagMayBeOfAnyType(String type, String set, String unset) {
        database.execute(
                "ALTER TABLE hcp DROP opt_out; ALTER TABLE hcp ADD opt_out %s; UPDATE hcp SET opt_out = CASE WHEN id = 1 THEN %s ELSE %s END"
                        .formatted(type, set, unset));

        assertThat(export("objects: {hcp: {columns: [name]}}").lines("hcp"))
                .containsExactly("Bo", "Cy", "Data Privacy");
    }

    @Test
    void aPlainExtractIsMaskedHoweverItSpellsTheTable() {
        String schema = jobs.inspect(database.definition(), Purpose.LIST_TABLES)
                .tables()
                .get(0)
                .schema();

        for (String table : List.of("hcp", "HCP", schema + ".hcp")) {
            assertThat(jobs.run("extract: [{table: %s, as: t, connection: source, columns: [name], maxStringLength: 2}]"
                                    .formatted(table))
                            .lines("t"))
                    .containsExactly("Ad", "Cy", "Data Privacy");
        }
    }

    @Test
    void aViewOfAMaskedTableIsRefusedUnlessItIsUnmaskedOnPurpose() {
        database.execute(
                "CREATE VIEW inner_view AS SELECT name FROM hcp; CREATE VIEW t AS SELECT name FROM inner_view");

        assertFails(
                SourceError.OPT_OUTS_EXPOSED, () -> jobs.table(""), "'t' may show opted-out records of table 'hcp'");
        assertThat(jobs.table("maskOptOuts: false").lines("t")).contains("Bo");
    }

    @Test
    void aFilterSelectsOptedOutRecordsByTheirRealValues() {
        assertThat(export("objects: {hcp: {columns: [id, name], filter: \"born > '1985-01-01'\"}}")
                        .lines("hcp"))
                .containsExactly("2,Data Privacy");
        assertFails(SourceError.SOURCE_QUERY_FAILED, () -> export("objects: {hcp: {filter: nope = 1}}"), "nope");
    }

    @Test
    void anUnmaskedExtractTellsALoadWhichRowsToMask() {
        String subscription =
                "extract: [{model: network, maskOptOuts: false, objects: {address: {%s}}}]\nload: [{dataset: address}]";
        Jobs.Done job = jobs.run(subscription.formatted(""));

        assertThat(job.lines("address")).contains("2,2,Elm,2020-01-01");
        assertThat(job.extraction("address").optOuts().kept()).containsExactly("id", "hcp");
        assertThat(job.csv(job.extraction("address").optOuts().keys())).isEqualTo("id\n2\n");
        assertFails(
                SourceError.OPT_OUTS_EXPOSED, () -> jobs.run(subscription.formatted("columns: [street]")), "add 'id'");
    }

    @Test
    void relatedRecordsFollowTheChosenOnesLevelByLevel() {
        String valid = "delta: false, objects: {hcp: {}}, recordStates: [VALID], ";

        assertThat(ids(valid)).isEqualTo("hcp[1, 2]");
        assertThat(ids(valid + "related: {levels: 1}")).isEqualTo("hcp[1, 2] hco[10, 20] address[1, 2, 4]");
        assertThat(ids(valid + "related: {levels: 2, applyFilters: true}"))
                .isEqualTo("hcp[1, 2] hco[10, 30] address[1, 2, 4] phone[1, 2]");
        assertThat(
                        ids(
                                "objects: {hcp: {filter: id = 2}, hco: {filter: id = 30}, address: {enabled: false}}, related: {}"))
                .isEqualTo("hco[20, 30] hcp[2]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            client: {key: id, optOut: {column: opt_out}}                                                | table 'client'
            hcp: {table: other.hcp, key: id, optOut: {column: opt_out}}                                 | table 'other.hcp'
            hcp: {key: id, optOut: {column: gone}}                                                      | column 'gone'
            hcp: {key: gone, optOut: {column: opt_out}}                                                 | column 'gone'
            hcp: {key: id, optOut: {column: opt_out}}, home: {key: id, owner: {column: hcp, object: hcp}}     | table 'home'
            hcp: {key: id, optOut: {column: opt_out}}, address: {key: id, owner: {column: gone, object: hcp}} | column 'gone'
            """)
    void aMaskThatDoesNotFitFailsEveryExtractOnItsConnection(String object, String missing) {
        jobs.define("{kind: DataModel, name: network, connection: source, objects: {%s}}".formatted(object));

        for (String table : List.of("hcp", "codes", "hcp, maskOptOuts: false")) {
            Requests request = jobs.request("extract: [{connection: source, table: %s}]".formatted(table));
            assertFails(SourceError.OPT_OUTS_EXPOSED, () -> jobs.run(request), "'network'", missing);
            assertFails(SourceError.OPT_OUTS_EXPOSED, () -> jobs.run(request.preview(5)), missing);
        }
    }

    @Test
    void aMissingTableThatMasksNothingStopsNoOtherExtract() {
        database.execute("DROP TABLE hco");

        assertThat(export("objects: {hcp: {}}").ids("hcp")).containsExactly(1, 2, 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table: hcp, connection: source, delta: {column: changed}                   | hcp     | 3,Data Privacy,,INVALID,Y,10,
            table: hcp, connection: source, delta: {column: changed, filter: id > 5}   | hcp     | 3,Data Privacy,,INVALID,Y,10,
            table: address, connection: source, delta: {column: changed}               | address | 3,3,Data Privacy,
            model: network, objects: {address: {}}                                     | address | 3,3,Data Privacy,
            model: network, objects: {hcp: {columns: [id]}, phone: {}}                 | phone   | 3,3,Data Privacy
            """)
    void aNewOptOutReachesADeltaOnceThoughNoCursorValueMoves(String extract, String dataset, String masked) {
        String subscription = "extract: [{%s}]".formatted(extract);
        database.execute("""
                UPDATE hcp SET changed = '2021-01-01' WHERE id = 1; UPDATE address SET changed = '2021-01-01' WHERE id = 1;
                INSERT INTO phones VALUES (3, '3', '777')""");
        jobs.run(subscription);
        assertThat(jobs.run(subscription).lines(dataset)).isEmpty();

        database.execute("UPDATE hcp SET opt_out = 'Y' WHERE id = 3");

        assertThat(jobs.run(subscription).lines(dataset)).containsExactly(masked);
        assertThat(jobs.run(subscription).lines(dataset)).isEmpty();
    }

    @Test
    void anObjectWhoseOptOutsNoDeltaWouldSeeIsReadWhole() {
        database.execute("ALTER TABLE phones ADD unlisted int");
        jobs.define(MODEL.replace("table: phones,", "table: phones, optOut: {column: unlisted},"));
        export("");

        database.execute("UPDATE phones SET unlisted = 1 WHERE id = 1");
        Jobs.Done job = export("");

        assertThat(job.lines("phone")).containsExactly("1,1,Data Privacy,1", "2,2,Data Privacy,");
        assertThat(job.extraction("phone").changesOnly()).isFalse();
        assertThat(job.lines("address")).isEmpty();
    }

    @Test
    void aCursorThatNotedNoOptOutsRepeatsNone() {
        String delta = "extract: [{table: hcp, connection: source, delta: {column: changed}}]";
        database.execute("UPDATE hcp SET changed = '2021-01-01' WHERE id = 1; UPDATE hcp SET opt_out = 'N'");
        jobs.run(delta);
        jobs.forgetWhatTheFirstReleaseDidNotStore("hcp");
        database.execute("UPDATE hcp SET opt_out = 'Y' WHERE id = 2");

        assertThat(jobs.run(delta).lines("hcp")).isEmpty();
        database.execute("UPDATE hcp SET opt_out = 'Y' WHERE id = 3");
        assertThat(jobs.run(delta).ids("hcp")).containsExactly(3);
    }

    @Test
    void theCursorShowsNoMaskedValue() {
        String delta = "extract: [{table: hcp, connection: source, delta: {column: born}}]";
        jobs.run(delta);

        assertThat(jobs.cursors().get("hcp").value()).isEqualTo("1980-01-01");
        assertThat(jobs.run(delta).lines("hcp")).isEmpty();
    }

    @Test
    void anExtractThatNoLongerFitsItsModelFails() {
        assertFails(SourceError.INVALID_OPTION, () -> export("objects: {gone: {}}"), "no object 'gone'");
    }

    @Test
    void referenceDataNeedsNoObject() {
        Jobs.Done job = export("objects: none, includeReference: true");

        assertThat(job.names()).containsExactly("reference");
        assertThat(job.csv("reference")).isEqualTo("code\nVALID\n");
    }

    @Test
    void inADeltaAChangedRecordBringsWhatItOwnsAndItsOwner() {
        assertThat(ids("")).isEqualTo("hco[10, 20, 30] hcp[1, 2, 3] address[1, 2, 3, 4] phone[1, 2]");
        assertThat(ids("")).isEqualTo("hco[] hcp[] address[] phone[]");

        database.execute(
                "UPDATE hcp SET changed = '2020-02-01' WHERE id = 1; UPDATE address SET changed = '2020-02-01' WHERE id IN (1, 3)");

        assertThat(ids("")).isEqualTo("hco[] hcp[1, 3] address[1, 3, 4] phone[1]");
        assertThat(ids("")).isEqualTo("hco[] hcp[] address[] phone[]");
    }

    @Test
    void aDeltaSendsANewOptOutsRecordsAgainMaskedAlsoIfItIsFilteredOut() {
        export("recordStates: [VALID]");
        database.execute("UPDATE hcp SET opt_out = 'Y', changed = '2020-02-01' WHERE id = 3");

        Jobs.Done job = export("recordStates: [VALID]");

        assertThat(job.lines("hcp")).isEmpty();
        assertThat(job.lines("address")).containsExactly("3,3,Data Privacy,");
        assertThat(job.extraction("address").changesOnly()).isTrue();
        assertThat(job.log()).anyMatch(line -> line.startsWith("address: SELECT") && line.contains("<1 changed keys>"));
    }

    @Test
    void aDeltaBringsRelatedRecordsAndTheirOwnChanges() {
        String options = "objects: {hcp: {}}, related: {}";
        export(options);
        database.execute("UPDATE hcp SET changed = '2020-02-01' WHERE id = 2");
        assertThat(ids(options)).isEqualTo("hcp[2] hco[20] address[2]");

        database.execute("UPDATE hco SET changed = '2020-02-01' WHERE id IN (10, 30)");
        assertThat(ids(options)).isEqualTo("hcp[] hco[10] address[]");
    }

    @Test
    void aDeltaOfManyRecordsRepeatsNone() {
        String options = "objects: {hcp: {}, address: {}}";
        export(options);
        String rows = IntStream.range(100, 6100)
                .mapToObj(id -> "(%1$s, %1$s, '2020-02-01')".formatted(id))
                .collect(joining(", "));
        database.execute(
                "INSERT INTO hcp (id, hco, changed) VALUES %1$s; INSERT INTO address (id, hcp, changed) VALUES %1$s"
                        .formatted(rows));

        assertThat(export(options).ids("address"))
                .isEqualTo(IntStream.range(100, 6100).boxed().toList());
    }

    @Test
    void aChangeToWhatIsMaskedReadsEverything() {
        export("");
        jobs.define(MODEL.replace("keep: [state]", "keep: []"));

        assertThat(export("").extraction("hcp").notes())
                .containsExactly("Read everything: what the extract selects or masks has changed");
    }
}
