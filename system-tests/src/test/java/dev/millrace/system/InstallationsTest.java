package dev.millrace.system;

import static dev.millrace.system.SystemTest.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.job.Job;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Two stacks of one name on one broker. */
@Order(1)
class InstallationsTest {

    private static Stack first;
    private static Stack second;

    @BeforeAll
    static void startStacks() throws IOException {
        first = Stack.start(Processes.temporaryFolder(), settings(""));
        Properties broker = Topics.fromInside(first).settings();
        String login = Stream.of("security.protocol", "sasl.mechanism", "sasl.jaas.config")
                .map(key -> " '-Dkafka.%s=%s'".formatted(key, broker.getProperty(key)))
                .collect(joining());
        second = Stack.start(
                Processes.temporaryFolder(), settings(login), "--kafka", broker.getProperty("bootstrap.servers"));
    }

    @AfterAll
    static void stopStacks() {
        Stream.of(second, first)
                .filter(Objects::nonNull)
                .forEach(stack -> stack.up().destroyForcibly());
    }

    @Test
    void eachRunsOnlyItsOwnJobsAndSaysWhy() throws IOException {
        List<SystemTest> users = List.of(new SystemTest(first) {}, new SystemTest(second) {});
        for (SystemTest user : users) {
            user.upload("in.csv", "a\n" + user.name + "\n");
            user.apply(
                    "{kind: Subscription, name: copy, extract: [{file: in.csv, as: t}], publish: {to: [{connection: files}]}}");
        }
        for (int round = 0; round < 5; round++) {
            for (SystemTest user : users) {
                Job job = user.run("copy");
                assertThat(user.file(job, "t.csv")).isEqualTo("a\n" + user.name + "\n");
                assertThat(job.stages()).allMatch(stage -> stage.attempts() <= 1);
            }
        }

        for (Stack stack : List.of(first, second)) {
            assertThat(stack.data().log("config-service"))
                    .content()
                    .contains("another installation on blue.stage.events", "its own MILLRACE_INSTALLATION");
            assertThat(stack.get("config-service", "/q/metrics", HttpResponse.BodyHandlers.ofString())
                            .join()
                            .body())
                    .contains("millrace_slots{stage=\"extract\"} 3.0")
                    .containsPattern("millrace_foreign_messages_total [1-9]");
        }
        assertThat(Topics.fromInside(first).names())
                .as("topics with the default name")
                .isEmpty();
        assertThat(Topics.fromInside(first).read("blue.set-aside")).isEmpty();
        eventually()
                .until(() ->
                        !Topics.fromOutside(first).read("blue.jobs.completed").isEmpty());
    }

    /** One stack's coordinator is stuck while the other's waits for its database, so that the time passes only once. */
    @Test
    void aStuckCoordinatorIsRestartedAndOneThatWaitsOutAnOutageIsNot() throws Exception {
        ProcessHandle waiting = first.process("config-service");
        ProcessHandle stuck = second.process("config-service");

        new Outages(first).readOnly(() -> {
            try (Connection holder = ControlDatabase.of(second).login().connect()) {
                TestPostgres.column(holder, "SELECT pg_advisory_lock(hashtext('JOBS'))");
                eventually().until(() -> !stuck.isAlive());
            }
            assertThat(health(first, "/live")).isEqualTo(200);
            assertThat(health(first, "")).isEqualTo(503);
        });

        assertThat(second.data().root().resolve("up.log"))
                .content()
                .contains("config-service has stopped making progress");
        eventually().ignoreExceptions().until(() -> health(first, "") == 200 && health(second, "") == 200);
        assertThat(waiting.isAlive()).isTrue();
    }

    private static int health(Stack stack, String check) {
        return stack.get("config-service", "/q/health" + check, HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
    }

    private static Map<String, String> settings(String javaOptions) {
        return Map.of(
                "MILLRACE_INSTALLATION", "blue",
                "MILLRACE_WORKER_SLOTS", "3",
                "MILLRACE_STALL_LIMIT", "11s",
                "JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1" + javaOptions);
    }
}
