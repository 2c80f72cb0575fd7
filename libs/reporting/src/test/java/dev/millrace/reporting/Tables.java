package dev.millrace.reporting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.TableReport;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestReporting;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Writes and reads tables of a real reporting database, with columns given as "name type; name type" and rows as CSV. */
final class Tables {
    static final TestReporting DATABASE = TestReporting.create();
    static final Reporting REPORTING = Reporting.open(DATABASE.url(), DATABASE.user(), DATABASE.password());

    private static final AtomicInteger NAMES = new AtomicInteger();

    final String name = "table_" + NAMES.incrementAndGet();
    final RecordingExecution execution;
    private final Datasets datasets;

    Tables(Path folder) {
        execution = new RecordingExecution(folder);
        datasets = new Datasets(new FolderStore(folder.resolve("store")));
    }

    static StageRequest newJob() {
        return Requests.of("{kind: Subscription, name: nightly}").to(Stage.PUBLISH);
    }

    Dataset dataset(String columns, String csv) {
        Part part = datasets.writePart(execution.newKey("part.csv"), out -> {
            out.write(csv.getBytes(UTF_8));
            return csv.lines().count();
        });
        return new Dataset(
                Arrays.stream(columns.split("; "))
                        .map(each -> each.split(" ", 2))
                        .map(words -> new Column(words[0], words[1]))
                        .toList(),
                List.of(part));
    }

    TableWrite rows(LoadMode mode, String columns, String csv, String... key) {
        return new TableWrite(name, dataset(columns, csv), mode, List.of(key), null, null, null);
    }

    TableTransaction begin(StageRequest job, String... tables) {
        return TableTransaction.begin(REPORTING, datasets, job, List.of(tables));
    }

    TableReport commit(StageRequest job, int ordinal, TableWrite write) {
        try (TableTransaction transaction = begin(job, write.table())) {
            TableReport report = transaction.write(ordinal, write, execution);
            transaction.commit();
            return report;
        }
    }

    TableReport load(LoadMode mode, String columns, String csv, String... key) {
        return commit(newJob(), 0, rows(mode, columns, csv, key));
    }

    TableVersion version() {
        return REPORTING.catalog().version(name).orElseThrow();
    }

    String csv() {
        return csv(version(), true);
    }

    static String csv(TableVersion version, boolean masked) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        REPORTING.copyOut(version, masked, out);
        return out.toString(UTF_8);
    }
}
