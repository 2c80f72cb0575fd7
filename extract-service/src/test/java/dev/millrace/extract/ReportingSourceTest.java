package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.database.SourceError;
import dev.millrace.model.connection.ReportingConnection;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.job.Stage;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Inspection;
import dev.millrace.model.stage.Purpose;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableTransaction;
import dev.millrace.reporting.TableWrite;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestReporting;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportingSourceTest {
    private static final String LOAD = "\nload: [{dataset: people}]";

    @TempDir
    Path folder;

    private Reporting reporting;
    private Jobs jobs;

    /** Loads two people in clear, of whom Bo has opted out. */
    @BeforeEach
    void loadPeople() {
        TestReporting server = TestReporting.create();
        reporting = Reporting.open(server.url(), server.user(), server.password());
        jobs = new Jobs(folder, reporting);
        Database source = Database.postgres().execute("""
                CREATE TABLE people (id int, "Name" text, gone boolean); INSERT INTO people VALUES (1, 'Ada', false), (2, 'Bo', true)""");
        jobs.define(source.definition());
        jobs.define(
                "{kind: DataModel, name: m, connection: source, objects: {people: {key: id, optOut: {column: gone}}}}");
        Requests request = jobs.request("extract: [{model: m, maskOptOuts: false}]" + LOAD);
        Extraction people = jobs.run(request).extraction("people");
        try (TableTransaction load =
                TableTransaction.begin(reporting, jobs.datasets(), request.to(Stage.PUBLISH), List.of("people"))) {
            load.write(
                    0,
                    new TableWrite(
                            "people", people.dataset(), LoadMode.REPLACE, List.of(), people.optOuts(), null, null),
                    new RecordingExecution(folder));
            load.commit();
        }
    }

    @AfterEach
    void disconnect() {
        jobs.close();
    }

    private Jobs.Done extract(String options, String more) {
        Requests request = jobs.request("extract: [{connection: reporting, %s}]%s".formatted(options, more));
        Map<String, TableVersion> tables =
                reporting.catalog().versions(DataFlow.of(request.plan()).tablesRead());
        return jobs.run(request.bindings(new Bindings(tables, Map.of(), Map.of(), List.of())));
    }

    @Test
    void readsATableMaskedUnlessToldOtherwise() {
        assertThat(extract("table: people", "").csv("people"))
                .isEqualTo("id,Name,gone\n1,Ada,false\n2,Data Privacy,true\n");
        assertThat(extract("table: people, maskOptOuts: false, filter: name = 'Bo'", "")
                        .lines("people"))
                .containsExactly("2,Bo,true");
    }

    @Test
    void takesAnEncryptedParameterAndADelta() {
        String options = "table: people, filter: 'id = {{key}}', delta: {column: id}";
        String parameter = "\nparameters: [{name: key, type: encrypted, value: '1'}]";

        assertThat(extract(options, parameter).ids("people")).containsExactly(1);
    }

    @Test
    void refusesToLoadOptedOutRecordsOnInClear() {
        SourceTest.assertFails(
                SourceError.OPT_OUTS_EXPOSED, () -> extract("table: people, maskOptOuts: false", LOAD), "'people'");
    }

    @Test
    void aFilterReachesNoTableButTheJobs() {
        SourceTest.assertFails(
                SourceError.SOURCE_ACCESS_DENIED,
                () -> extract("table: people, filter: EXISTS (SELECT FROM catalog.tables)", ""),
                "catalog");
        assertThat(extract("table: people", "").ids("people")).containsExactly(1, 2);
    }

    @Test
    void listsItsTablesAndNamesAMissingOne() {
        assertThat(jobs.inspect(new ReportingConnection(ReportingConnection.NAME), Purpose.LIST_TABLES)
                        .tables())
                .extracting(Inspection.SourceTable::name)
                .containsExactly("people");
        SourceTest.assertFails(SourceError.UNKNOWN_TABLE, () -> extract("table: nope", ""), "no table 'nope'");
    }
}
