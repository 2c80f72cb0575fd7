package dev.millrace.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.stage.TableOutput;
import dev.millrace.reporting.Reporting;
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

/** Runs the real stage on a real reporting database. */
final class LookupFixture {
    private static final TestReporting DATABASE = TestReporting.create();
    static final Reporting REPORTING = Reporting.open(DATABASE.url(), DATABASE.user(), DATABASE.password());
    private static final AtomicInteger NAMES = new AtomicInteger();

    final RecordingExecution execution;
    private final Datasets datasets;

    LookupFixture(Path folder) {
        execution = new RecordingExecution(folder);
        datasets = new Datasets(new FolderStore(folder.resolve("store")));
    }

    static String newTable() {
        return "codes_" + NAMES.incrementAndGet() + "__t";
    }

    /** A job whose steps wrote these, one each. */
    static StageRequest job(TableOutput... outputs) {
        StepReport report = new StepReport("query", "q", "q", null, null, null, List.of(), null, null);
        List<StepResult> steps = Stream.of(outputs)
                .map(output -> new StepResult(report, Map.of(), List.of(output), Map.of()))
                .toList();
        return Requests.of("{kind: Subscription, name: matrix, type: source}")
                .results(Results.NONE.withSteps(steps))
                .to(Stage.LOOKUP);
    }

    Dataset dataset(String header, List<String[]> rows) {
        Part part = datasets.writeRows(execution.newKey("part.csv"), out -> rows.forEach(out::write));
        return new Dataset(Stream.of(header.split(",")).map(Column::text).toList(), List.of(part));
    }

    TableOutput output(String table, String header, String... rows) {
        return new TableOutput(
                table,
                dataset(header, Stream.of(rows).map(row -> row.split(",")).toList()),
                "q",
                "Codes");
    }

    Results run(StageRequest request) {
        return new LookupStage(REPORTING, datasets).run(request, execution);
    }

    String store(String table, String header, List<String[]> rows) {
        run(job(new TableOutput(table, dataset(header, rows), "q", null)));
        return table;
    }

    static String csv(String table) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        REPORTING.copyOut(REPORTING.catalog().version(table).orElseThrow(), true, out);
        return out.toString(UTF_8);
    }
}
