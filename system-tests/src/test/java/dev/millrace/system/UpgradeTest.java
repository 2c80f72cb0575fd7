package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.stack.DataFolder;
import dev.millrace.cli.stack.Login;
import dev.millrace.cli.stack.ReleasedFolder;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.json.Json;
import dev.millrace.testing.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the first release stored opens whole, and its jobs go on. {@code upgrade/README.md} tells how it was recorded. */
@Order(2)
class UpgradeTest extends SystemTest {
    private static final Path RECORDING = Processes.projectRoot().resolve("system-tests/upgrade/57bb482");

    private static Stack upgraded;
    private static Login source;

    UpgradeTest() {
        super(upgraded);
    }

    @BeforeAll
    static void upgradeAfterTheSourceHasChanged() throws IOException, InterruptedException, SQLException {
        Path folder = Processes.projectRoot().resolve("system-tests/target/upgraded");
        FileUtils.deleteDirectory(folder.toFile());
        source = ReleasedFolder.restore(RECORDING, new DataFolder(folder));
        // The recording grows older, and its jobs must not expire.
        upgraded = Stack.start(
                folder, Map.of("MILLRACE_JOBS_KEEP_FAILED", "36500d", "MILLRACE_JOBS_KEEP_REPORTS", "36500d"));
        source.execute("""
                INSERT INTO person VALUES (4, 'Ada', 'FR', now()), (5, 'Di', 'DE', now());
                INSERT INTO contact VALUES (3, 'cy@example.org', true, now());
                INSERT INTO sale VALUES (3, 3, 8);
                DELETE FROM sale WHERE id = 2
                """);
    }

    @AfterAll
    static void stop() {
        upgraded.close();
    }

    @Test
    void reportsAndLogsAreAsTheyWere() throws IOException {
        List<Job> succeeded = recordedJobs().stream()
                .filter(job -> job.state() == JobState.SUCCEEDED)
                .toList();

        assertThat(succeeded).hasSize(7).allSatisfy(job -> {
            assertThat(jobs.get(job.id()))
                    .usingRecursiveComparison()
                    .ignoringExpectedNullFields()
                    .comparingOnlyFields("state", "trigger", "parameters", "finishedAt", "stages", "extracts", "files")
                    .isEqualTo(job);
            assertThat(jobs.log(job.id())).isNotBlank();
        });
    }

    @Test
    void anOldTokenReadsAnOldDatasetAndAnOldFile() throws IOException {
        Api operator =
                new Api(api.url(), recordedJson("token.json").path("token").asText());
        String id = recordedJob("people").id();

        assertThat(operator.text(Route.to("jobs", id, "datasets", "person"))).isEqualTo(recorded("person.csv"));
        assertThat(operator.text(Route.to("jobs", id, "files", "person.csv"))).isEqualTo(recorded("person.csv"));
    }

    @Test
    void everySecretOpens() throws IOException {
        JsonNode counts = api.post(Route.to("keys", "reencrypt"));

        assertThat(counts.path("unreadable").asInt(-1)).isZero();
        assertThat(counts.path("unchanged").asInt())
                .as("revisions, plans and the webhook's secret")
                .isGreaterThanOrEqualTo(15 + 8 + 1);
        assertThat(api.get(Route.to("connections", "hooks", "webhook-secret")))
                .isEqualTo(recordedJson("webhook-secret.json"));
    }

    @Test
    void anOldPackageChangesNothing() throws IOException {
        String yaml = recorded("package.yaml").replace(":15432/", ":" + source.port() + "/");

        assertThat(api.post(Route.to("apply"), Body.yaml(yaml)).path("changes").findValuesAsText("action"))
                .hasSize(11)
                .containsOnly("unchanged");
    }

    @Test
    void aScheduleGoesOn() {
        assertThat(api.get(Route.to("subscriptions", "yearly", "schedule").with("after", "2040-06-01T00:00:00Z"))
                        .at("/items/0")
                        .asText())
                .isEqualTo("2041-01-01T03:00:00Z");
    }

    @Test
    void aDeltaGoesOnWithTheSamePseudonymsAndMergesIntoItsTable() throws IOException {
        List<String> before = recorded("person.csv").lines().toList();
        String secondAda = before.get(1).replaceFirst("^1,", "4,");

        List<String> delta = file(run("people"), "person.csv").lines().toList();

        assertThat(delta).hasSize(3).contains(secondAda);
        assertThat(api.text(Route.to("reporting-tables", "people", "rows")).lines())
                .hasSize(6)
                .containsAll(before)
                .containsAll(delta);
    }

    @Test
    void aModelsDeltaGoesOnAndStillMasks() {
        assertThat(file(run("contacts"), "contact.csv").lines().skip(1))
                .singleElement()
                .asString()
                .startsWith("3,")
                .doesNotContain("example.org");
    }

    @Test
    void changesCountFromTheOldBaselineWithTheOldEncryptedParameter() {
        assertThat(lookUp("sales__t", "amount", "id", "2")).isEqualTo("1007.64");

        assertThat(file(run("sale_changes"), "result.csv").lines())
                .containsExactlyInAnyOrder("id,amount,key_length,_change", "3,8.00,17,insert", "2,1007.64,17,delete");
        eventually().until(() -> "8.00".equals(lookUp("sales__t", "amount", "id", "3")));
    }

    @Test
    void aFileThatWasReadIsNotNew() {
        upload("inbox/second.csv", "n\n2\n");

        assertThat(file(run("inbox"), "input.csv")).isEqualTo("n\n2\n");
    }

    /** The release ran it for FR alone, and kept one cursor for all values. */
    @ParameterizedTest
    @ValueSource(strings = {"chosen_in_query", "chosen_in_filter"})
    void aCursorGoesOnForTheValuesThatMovedIt(String subscription) {
        assertThat(idsFor(subscription, "DE")).containsExactlyInAnyOrder("2", "5");
        assertThat(idsFor(subscription, "FR")).containsExactly("4");
    }

    @Test
    void aFailedJobIsRetriedWithWhatItHadExtracted() throws IOException {
        api.delete(Route.file("blocked"));

        ended(jobs.retry(recordedJob("blocked").id()), JobState.SUCCEEDED);

        assertThat(api.text(Route.file("blocked/sale.csv"))).isEqualTo("id,person,amount\n1,1,99.23\n2,2,1007.64\n");
    }

    @Test
    void aSubscriptionThatIsNowRefusedShowsWhyAndItsJobHasNoEffect() {
        Route cursors = Route.to("subscriptions", "joined_deltas", "cursors");
        JsonNode before = api.get(cursors);

        Job job = ended(start("joined_deltas"), JobState.FAILED);

        assertThat(api.get(Route.to("subscriptions", "joined_deltas"))
                        .path("warnings")
                        .findValuesAsText("code"))
                .contains("JOINS_DELTAS");
        assertThat(job.error().code()).isEqualTo("JOINS_DELTAS");
        assertThat(job.stages()).allMatch(stage -> stage.attempts() == 0);
        assertThat(before.path("items")).hasSize(2);
        assertThat(api.get(cursors)).isEqualTo(before);
    }

    private List<String> idsFor(String subscription, String country) {
        Job job = ended(jobs.start(subscription, Mode.DELTA, Map.of("country", country)), JobState.SUCCEEDED);
        return file(job, "result.csv").lines().skip(1).toList();
    }

    private static Job recordedJob(String subscription) throws IOException {
        return recordedJobs().stream()
                .filter(job -> job.subscription().equals(subscription))
                .findFirst()
                .orElseThrow();
    }

    private static List<Job> recordedJobs() throws IOException {
        return recordedJson("jobs.json")
                .path("items")
                .valueStream()
                .map(job -> Api.as(job, Job.class))
                .toList();
    }

    private static JsonNode recordedJson(String answer) throws IOException {
        return Json.PUBLIC.read(recorded(answer), JsonNode.class);
    }

    private static String recorded(String answer) throws IOException {
        return Files.readString(RECORDING.resolve("answers").resolve(answer));
    }
}
