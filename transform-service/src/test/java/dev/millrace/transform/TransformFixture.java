package dev.millrace.transform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Fields;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.query.Engine;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.OptOuts;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableTransaction;
import dev.millrace.reporting.TableWrite;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.store.RowReader;
import dev.millrace.store.RowWriter;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestReporting;
import dev.millrace.transform.limit.QueryLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;

/** The real stage in process, over a real reporting database, real child processes and a folder as the store. */
public final class TransformFixture implements AutoCloseable {
    private static final Path FOLDER = temporaryFolder();
    public static final TestReporting DATABASE = TestReporting.create();
    public static final Reporting REPORTING = Reporting.open(DATABASE.url(), DATABASE.user(), DATABASE.password());
    public static final Datasets DATASETS = new Datasets(new FolderStore(FOLDER.resolve("store")));
    /** Its engines stay warm from test to test. */
    public static final TransformFixture SHARED =
            new TransformFixture(new QueryLimits(Duration.ofMinutes(1), 512L << 20, 1L << 30));

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            SHARED.close();
            FileUtils.deleteQuietly(FOLDER.toFile());
        }));
    }

    private final Engines engines;

    public TransformFixture(QueryLimits limits) {
        engines = new Engines(REPORTING, DATASETS, limits, FOLDER);
    }

    public Results run(StageRequest request, Execution execution) {
        return new TransformStage(engines, REPORTING, DATASETS).run(request, execution);
    }

    public Results run(StageRequest request) {
        return run(request, execution());
    }

    Engines engines() {
        return engines;
    }

    /** The child processes that this JVM has started with such a main class. */
    static List<ProcessHandle> children(String mainClass) {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains(mainClass))
                .toList();
    }

    public static RecordingExecution execution() {
        return new RecordingExecution(FOLDER);
    }

    /** A job that has made these extracts, and is bound to the tables as they are now. */
    public static StageRequest job(
            Requests definitions, Map<String, Dataset> extracts, Bindings.BoundInput... streams) {
        Map<String, TableVersion> tables =
                REPORTING.catalog().versions(DataFlow.of(definitions.plan()).tablesRead());
        return definitions
                .bindings(new Bindings(tables, Map.of(), Map.of(), List.of(streams)))
                .results(Results.NONE.withExtracts(extracts.entrySet().stream()
                        .map(extract -> Extraction.whole(extract.getKey(), extract.getValue()))
                        .toList()))
                .to(Stage.TRANSFORM);
    }

    /** The query {@code q}, which writes the file {@code result}, and a subscription that runs it. */
    public static Requests query(Engine engine, String sql, String... moreFields) {
        return Requests.of("""
                {kind: Subscription, name: s, steps: [{query: q}]}
                ---
                kind: Query
                name: q
                engine: %s
                output: {file: result}
                sql: |2
                %s%s""".formatted(Fields.spelling(engine), sql.indent(2), String.join("\n", moreFields)));
    }

    /** From CSV in the datasets' dialect. A header may give its type after a colon, and then a semicolon stands for a comma. */
    public static Dataset dataset(String csv) {
        String[] headerAndRows = csv.split("\n", 2);
        List<Column> columns = Stream.of(headerAndRows[0].split(","))
                .map(header -> header.split(":"))
                .map(parts -> new Column(parts[0], parts.length > 1 ? parts[1].replace(';', ',') : "text"))
                .toList();
        RowReader rows = new RowReader(new ByteArrayInputStream(headerAndRows[1].getBytes(UTF_8)), columns.size());
        return new Dataset(
                columns, List.of(DATASETS.writeRows("given/" + UUID.randomUUID(), out -> rows.forEach(out::write))));
    }

    /** The default CSV file of a dataset. */
    public static String csv(Dataset dataset) {
        try (InputStream rows = DATASETS.open(dataset.parts())) {
            return RowWriter.line(dataset.columnNames()) + new String(rows.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stores a table under a new name with this suffix, and gives the name. */
    public static String table(String suffix, Dataset rows, @Nullable OptOuts optOuts) {
        String name = "t" + UUID.randomUUID().toString().replace("-", "") + suffix;
        StageRequest request = Requests.of("{kind: Subscription, name: loader}").to(Stage.LOOKUP);
        try (TableTransaction transaction = TableTransaction.begin(REPORTING, DATASETS, request, List.of(name))) {
            transaction.write(
                    0, new TableWrite(name, rows, LoadMode.REPLACE, List.of(), optOuts, null, null), execution());
            transaction.commit();
        }
        return name;
    }

    public static Failure failure(ThrowingCallable call) {
        Throwable thrown = catchThrowable(call);
        assertThat(thrown).isInstanceOf(Failure.class);
        return (Failure) thrown;
    }

    @Override
    public void close() {
        engines.close();
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("transform-test");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
