package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.json.Json;
import org.junit.jupiter.api.Test;

class JobEventsTest extends SystemTest {
    @Test
    void theStreamFollowsASlowJobToItsEnd() {
        source("CREATE VIEW t AS SELECT 1 AS a FROM pg_sleep(1.5)");
        apply("{kind: Subscription, name: '${NAME}', extract: [{table: t, connection: '${NAME}'}]}");

        String events = api.text(Route.to("jobs", start(name).id(), "events"));

        assertThat(events.lines().filter(line -> line.startsWith("data:")))
                .doesNotHaveDuplicates()
                .map(line -> Json.PUBLIC
                        .read(line.substring("data:".length()), Job.class)
                        .state())
                .contains(JobState.RUNNING)
                .endsWith(JobState.SUCCEEDED);
    }
}
