package dev.millrace.lookup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.TableReport;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.TableOutput;
import dev.millrace.reporting.ReportingError;
import dev.millrace.reporting.TableInfo;
import dev.millrace.testing.Requests;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookupStageTest {
    private final String table = LookupFixture.newTable();
    private final LookupFixture fixture;

    LookupStageTest(@TempDir Path folder) {
        fixture = new LookupFixture(folder);
    }

    @Test
    void theLastWriteOfATableWins() {
        Results results = fixture.run(
                LookupFixture.job(fixture.output(table, "k", "first"), fixture.output(table, "k", "a", "b")));

        assertThat(results.tables()).containsExactly(new TableReport(table, 2, LoadMode.REPLACE, 0L));
        assertThat(LookupFixture.csv(table)).isEqualTo("a\nb\n");
    }

    @Test
    void aRetriedJobSavesWhatItsLaterStepsWrote() {
        TableOutput first = fixture.output(table, "k", "first");
        StageRequest failed = LookupFixture.job(first);
        fixture.run(failed);
        Results resumed =
                LookupFixture.job(first, fixture.output(table, "k", "second")).results();

        fixture.run(new StageRequest("retry", Stage.LOOKUP, failed.job(), failed.plan(), failed.bindings(), resumed));

        assertThat(LookupFixture.csv(table)).isEqualTo("second\n");
    }

    @Test
    void aCustomTableKeepsTheTypesThatALookupTableDrops() {
        Dataset numbers = new Dataset(
                List.of(new Column("n", "integer")),
                fixture.output(table, "n", "7").dataset().parts());
        String custom = table.replace("__t", "__ct");

        fixture.run(LookupFixture.job(
                new TableOutput(table, numbers, "q", null), new TableOutput(custom, numbers, "q", null)));

        Map<String, TableVersion> versions = LookupFixture.REPORTING.catalog().versions(List.of(table, custom));
        assertThat(versions.get(table).columns()).containsExactly(Column.text("n"));
        assertThat(versions.get(custom).columns()).isEqualTo(numbers.columns());
    }

    @ParameterizedTest
    @CsvSource({"5000001, 10", "10, 1000000001"})
    void aTableOverTheLimitIsRefusedUnreadAndTheOthersAreSaved(long rows, long bytes) {
        fixture.run(LookupFixture.job(fixture.output(table, "k", "old")));
        Dataset huge = new Dataset(List.of(Column.text("k")), List.of(new Part("never/read", rows, bytes, 0)));
        String other = LookupFixture.newTable();

        assertThatThrownBy(() -> fixture.run(
                        LookupFixture.job(new TableOutput(table, huge, "q", null), fixture.output(other, "k", "x"))))
                .hasFieldOrPropertyWithValue("code", ReportingError.LOOKUP_TOO_LARGE);
        assertThat(LookupFixture.csv(table)).isEqualTo("old\n");
        assertThat(fixture.execution.lastCheckpoint().tables())
                .containsExactly(new TableReport(other, 1, LoadMode.REPLACE, 0L));
    }

    @Test
    void anUploadBelongsToNoSubscription() {
        Extraction file =
                Extraction.whole("upload", fixture.output(table, "k", "a").dataset());

        fixture.run(Requests.of("{kind: Subscription, name: upload, description: By hand}")
                .upload(table)
                .results(Results.NONE.withExtracts(List.of(file)))
                .to(Stage.LOOKUP));

        assertThat(LookupFixture.REPORTING.catalog().describe(table).orElseThrow())
                .extracting(TableInfo::rows, TableInfo::description, TableInfo::subscription)
                .containsExactly(1L, "By hand", null);
    }

    @Test
    void aCancelledJobSavesNothing() throws Exception {
        StageRequest job = LookupFixture.job(fixture.output(table, "k", "a"));
        fixture.execution.cancel();

        assertThatThrownBy(() -> fixture.run(job)).hasFieldOrPropertyWithValue("code", CommonError.STOPPED);
        assertThat(LookupFixture.REPORTING.catalog().version(table)).isEmpty();
    }
}
