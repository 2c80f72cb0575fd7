package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.extract.DatasetText;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.Stage;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.testing.RecordingExecution;
import dev.millrace.testing.Requests;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs file extracts against a real file area in a temporary folder. */
abstract class FileTest {
    @TempDir
    Path folder;

    Datasets datasets;
    RecordingExecution execution;

    @BeforeEach
    void openStore() {
        datasets = new Datasets(new FolderStore(folder.resolve("store")));
        execution = new RecordingExecution(folder);
    }

    Path fileAt(String path) {
        return folder.resolve("store/files").resolve(path);
    }

    Path save(String path, String text) {
        return save(path, text.getBytes(UTF_8));
    }

    Path save(String path, byte[] content) {
        try {
            Files.createDirectories(fileAt(path).getParent());
            return Files.write(fileAt(path), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void saveParquet(String path, String select) throws SQLException {
        try (Connection duck = new DuckDBDriver().connect("jdbc:duckdb:", new Properties());
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (%s) TO '%s' (FORMAT parquet)".formatted(select, save(path, "")));
        }
    }

    /** @param extract the fields of the extract, in YAML */
    static Requests job(String extract, Definition... more) {
        return Requests.of(
                "{kind: Subscription, name: load, parameters: [{name: day, type: string, value: mon}], extract: [{as: input, %s}]}"
                        .formatted(extract),
                more);
    }

    Extraction run(Requests job) {
        return run(job.to(Stage.EXTRACT));
    }

    Extraction run(StageRequest request) {
        return new FileSources(datasets)
                .read(request.plan().subscription().extract().get(0), request, execution);
    }

    String csv(Extraction extraction) {
        return DatasetText.csv(datasets, extraction.dataset());
    }

    String read(String extract) {
        return csv(run(job(extract)));
    }

    Failure refusal(String extract) {
        Failure failure = Failure.of(catchThrowable(() -> read(extract)));
        assertThat(failure.code().fault())
                .as("the fault of: %s", failure.getMessage())
                .isEqualTo(Fault.USER);
        return failure;
    }
}
