package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.DefinitionFiles;
import dev.millrace.cli.client.Jobs;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.JobReport;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageReport;
import dev.millrace.model.json.Json;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Timeout;

/** The steps that tests of the shared stack have in common. A test calls its definitions {@link #name}, so that tests never meet. */
@Timeout(value = 6, unit = TimeUnit.MINUTES)
abstract class SystemTest {
    /** Publishes the table {@code t} of the test's {@link #source}. */
    static final String EXPORT = """
            kind: Subscription
            name: ${NAME}
            extract: [{table: t, connection: ${NAME}}]
            publish: {to: [{connection: files}]}
            """;

    static final String ONE_ROW = "CREATE TABLE t AS SELECT 1 AS a";

    /** Reading {@code t} takes as many seconds as the table {@code pause} said when the read began. */
    static final String SLOW_SOURCE = """
            CREATE TABLE pause AS SELECT 600 AS seconds;
            CREATE VIEW t AS SELECT 1 AS a FROM pause WHERE pg_sleep(seconds) IS NOT NULL
            """;

    final Stack stack;
    final Api api;
    final Jobs jobs;
    final String name = "t" + UUID.randomUUID().toString().substring(0, 8);

    /** Fills {@code ${...}} in definitions and is the environment of {@link #millrace}. {@code NAME} is the test's name. */
    final Map<String, String> variables;

    SystemTest() {
        this(Stack.shared());
    }

    SystemTest(Stack stack) {
        this.stack = stack;
        api = stack.api();
        jobs = new Jobs(api);
        variables = new HashMap<>(
                Map.of("NAME", name, "MILLRACE_URL", stack.endpoints().api(), "MILLRACE_TOKEN", stack.token()));
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofSeconds(90)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(100));
    }

    /** A file or folder under {@code examples}. */
    static Path example(String path) {
        return Processes.projectRoot().resolve("examples").resolve(path);
    }

    JsonNode apply(String yaml) {
        return api.post(Route.to("apply"), Body.yaml(new DefinitionFiles(variables).fill(yaml)));
    }

    JsonNode apply(Path fileOrFolder) throws IOException {
        return api.post(Route.to("apply"), Body.yaml(new DefinitionFiles(variables).read(List.of(fileOrFolder))));
    }

    void save(Connection connection) {
        apply(Json.REVEALED.write(((ObjectNode) Json.REVEALED.tree(connection)).put("kind", "Connection")));
    }

    /** A new token of that role, named after the test and the role. */
    String token(String role) {
        return api.post(Route.to("tokens"), Body.json(Map.of("name", name + "_" + role, "role", role)))
                .path("token")
                .asText();
    }

    /** Makes a source database, and a connection to it with the test's name. */
    TestPostgres source(String script) {
        TestPostgres database = TestPostgres.newDatabase().execute(script);
        save(database.definition(name));
        return database;
    }

    /** Puts a file into the file area. */
    void upload(String path, String content) {
        api.put(Route.file(path), Body.text("application/octet-stream", content));
    }

    Job start(String subscription) {
        return jobs.start(subscription, Mode.DELTA, Map.of());
    }

    /** Runs a job that must succeed. */
    Job run(String subscription) {
        return ended(start(subscription), JobState.SUCCEEDED);
    }

    /** Waits for the job's end, which must be this one. */
    Job ended(Job job, JobState expected) {
        Job ended = eventually()
                .until(
                        () -> Api.as(api.get(Route.to("jobs", job.id()).with("wait", "5s")), Job.class),
                        now -> now.state().ended());
        assertThat(ended.state())
                .as(() -> JobReport.of(ended) + "\n" + jobs.log(job.id()))
                .isEqualTo(expected);
        return ended;
    }

    static StageReport stage(Job job, Stage stage) {
        return job.stages().stream()
                .filter(each -> each.name() == stage)
                .findFirst()
                .orElseThrow();
    }

    /** A file that the job published. */
    String file(Job job, String file) {
        return api.text(Route.to("jobs", job.id(), "files", file));
    }

    @Nullable
    String lookUp(String table, String select, String by, String key) {
        Body request = Body.json(Map.of("select", select, "by", List.of(by), "keys", List.of(List.of(key))));
        return api.post(Route.to("lookup-tables", table, "lookup"), request)
                .at("/values/0")
                .textValue();
    }

    /** Runs a client command against the stack, in this process. */
    CommandLine.Result millrace(Object... arguments) {
        return CommandLine.call(variables, arguments);
    }
}
