package dev.millrace.publish.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.job.TableReport;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Cursor;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.OptOuts;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StepResult;
import dev.millrace.publish.PublishStage;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.ReportingError;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestReporting;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadsTest {
    private static final TestReporting DATABASE = TestReporting.create();
    private static final Reporting REPORTING = Reporting.open(DATABASE.url(), DATABASE.user(), DATABASE.password());
    private static final AtomicInteger TABLES = new AtomicInteger();
    private static final String DELTA = "extract: [{table: t, connection: reporting, delta: {column: id}}]";
    private static final String WHOLE = "extract: [{table: t, connection: reporting}]";

    private final String table = "loaded_" + TABLES.incrementAndGet();
    private final RecordingExecution execution;
    private final Datasets datasets;
    private Map<String, Cursor> cursors = Map.of();

    LoadsTest(@TempDir Path folder) {
        execution = new RecordingExecution(folder);
        datasets = new Datasets(new FolderStore(folder.resolve("store")));
    }

    @Test
    void aDeltaMergesByTheSourcesKeyAndAFullReadReplaces() {
        String subscription = DELTA + ", load: [{dataset: t, table: %s}]";
        load(subscription, extracted(false, "1,a", "2,b"));

        assertThat(load(subscription, extracted(true, "2,B", "3,c")))
                .containsExactly(new TableReport(table, 3, LoadMode.MERGE, 2L));
        assertThat(csv()).isEqualTo("1,a\n2,B\n3,c\n");

        load(subscription, extracted(false, "3,c"));
        assertThat(csv()).isEqualTo("3,c\n");
    }

    @Test
    void changesAloneStartATableOnlyIfThatIsAskedFor() {
        String subscription = DELTA + ", load: [{dataset: t, table: %s}]";
        cursors = Map.of("t", new Cursor("1", Cursor.Kind.WHOLE_NUMBER, "of an earlier job", null, null));

        assertThatThrownBy(() -> load(subscription, extracted(true, "2,b")))
                .hasFieldOrPropertyWithValue("code", ReportingError.TABLE_INCOMPLETE);

        load(subscription.replace("%s", "%s, mode: merge"), extracted(true, "2,b"));
        load(subscription, extracted(true, "3,c"));
        assertThat(csv()).isEqualTo("2,b\n3,c\n");
    }

    @Test
    void anAppendKeepsEveryVersionOfARow() {
        String subscription = DELTA + ", load: [{dataset: t, table: %s, mode: append}]";
        load(subscription, extracted(false, "1,a"));
        load(subscription, extracted(true, "1,b"));

        assertThat(csv()).isEqualTo("1,a\n1,b\n");
    }

    @Test
    void whatAStepMakesOfADeltaIsMergedTooAndNeedsAKey() {
        String subscription = DELTA + ", steps: [{distinct: {}}], load: [{dataset: t, table: %s, key: [id]}]";
        load(subscription, stepped(extracted(false), dataset("id,v", "1,a")));
        load(subscription, stepped(extracted(true), dataset("id,v", "2,b")));
        assertThat(csv()).isEqualTo("1,a\n2,b\n");

        assertThatThrownBy(() -> load(
                        subscription.replace(", key: [id]", ""), stepped(extracted(false), dataset("id,v", "1,a"))))
                .hasFieldOrPropertyWithValue("code", ReportingError.MISSING_KEY);
    }

    @Test
    void theRowsOfAChangesStepAreAppliedByItsKey() {
        String subscription =
                WHOLE + ", steps: [{changes: {key: [0]}}, {check: {minRows: 1}}], load: [{dataset: t, table: %s}]";
        load(subscription, stepped(extracted(false), dataset("id,v,_change", "1,a,insert", "2,b,insert")));
        load(subscription, stepped(extracted(false), dataset("id,v,_change", "1,a,delete", "2,B,update")));

        assertThat(csv()).isEqualTo("2,B\n");
    }

    @Test
    void oneBadLoadLeavesEveryTableAsItWasAndPublishesNothing() {
        assertThatThrownBy(() -> load(
                        WHOLE
                                + ", publish: {to: [{connection: files}]}, load: [{dataset: t, table: %1$s},  {dataset: t, table: %1$s_2, key: [v]}]",
                        extracted(false, "1,a", "2,a")))
                .hasFieldOrPropertyWithValue("code", ReportingError.DUPLICATE_KEY);

        assertThat(REPORTING.catalog().versions(List.of(table, table + "_2"))).isEmpty();
        assertThat(datasets.store().walk("files")).isEmpty();
    }

    @Test
    void anUnmaskedExtractIsMaskedForReadersAndRefusedAfterAStep() {
        OptOuts optOuts = new OptOuts(List.of("id"), dataset("id", "2"));
        Results unmasked = Results.NONE.withExtracts(List.of(new Extraction(
                "t",
                dataset("id,v", "1,Ada", "2,Bo"),
                false,
                null,
                List.of(),
                List.of(),
                List.of("id"),
                optOuts,
                null)));

        load(WHOLE + ", load: [{dataset: t, table: %s}]", unmasked);
        assertThat(csv()).isEqualTo("1,Ada\n2,Data Privacy\n");

        assertThatThrownBy(() -> load(
                        WHOLE + ", steps: [{distinct: {}}], load: [{dataset: t, table: %s}]",
                        stepped(unmasked, dataset("id,v", "2,Bo"))))
                .hasFieldOrPropertyWithValue("code", ReportingError.UNMASKED_LOAD);
    }

    private List<TableReport> load(String fields, Results results) {
        StageRequest request = Requests.of("{kind: Subscription, name: s, " + fields.formatted(table) + "}")
                .bindings(new Bindings(Map.of(), cursors, Map.of(), List.of()))
                .results(results)
                .to(Stage.PUBLISH);
        return new PublishStage(datasets, REPORTING).run(request, execution).tables();
    }

    private Results extracted(boolean changesOnly, String... rows) {
        return Results.NONE.withExtracts(List.of(new Extraction(
                "t", dataset("id,v", rows), changesOnly, null, List.of(), List.of(), List.of("id"), null, null)));
    }

    private static Results stepped(Results before, Dataset output) {
        StepReport report = new StepReport("step", "step", null, null, null, null, List.of(), null, null);
        return before.withSteps(List.of(new StepResult(report, Map.of("t", output), List.of(), Map.of())));
    }

    private Dataset dataset(String header, String... rows) {
        Part part = datasets.writeRows(
                execution.newKey("part.csv"), out -> Stream.of(rows).forEach(row -> out.write(row.split(","))));
        return new Dataset(Stream.of(header.split(",")).map(Column::text).toList(), List.of(part));
    }

    private String csv() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        REPORTING.copyOut(REPORTING.catalog().version(table).orElseThrow(), true, out);
        return out.toString(UTF_8);
    }
}
