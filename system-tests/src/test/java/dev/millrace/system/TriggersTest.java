package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Trigger;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The schedule is saved first and looked at last, so that the other tests pass some of the wait for the next minute. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TriggersTest extends SystemTest {
    private static final String SCHEDULED =
            "scheduled_" + UUID.randomUUID().toString().substring(0, 8);
    private static final String QUERY = "{kind: Query, name: '${NAME}', sql: 'SELECT %s AS n', output: {file: result}}";

    @BeforeAll
    static void saveTheSchedule() {
        Stack.shared().api().post(Route.to("apply"), Body.yaml("""
                {kind: Query, name: %1$s, sql: 'SELECT {{region}} AS region', output: {file: result}}
                ---
                kind: Subscription
                name: %1$s
                parameters: [{name: region, type: string, value: none}]
                steps: [{query: %1$s}]
                publish: {to: [{connection: files}]}
                triggers:
                  schedule:
                    - {cron: '* * * * *'}
                    - {cron: '* * * * *', timeZone: Asia/Kolkata, mode: full, parameters: {region: IN}}
                """.formatted(SCHEDULED)));
    }

    @AfterAll
    static void endTheSchedule() {
        Stack.shared().api().delete(Route.to("subscriptions", SCHEDULED));
    }

    @Test
    void eachChangeStartsOneJobAndAnIdleSaveOrADryRunNone() {
        String both = QUERY.formatted(1) + """

                ---
                {kind: Subscription, name: '${NAME}', steps: [{query: '${NAME}'}], publish: {to: [{connection: files}]}, triggers: {onChange: true}}""";
        apply(both);
        apply(both);
        api.post(
                Route.to("apply").with("dryRun", true),
                Body.yaml(QUERY.formatted(2).replace("${NAME}", name)));
        assertThat(jobsOf(name)).hasSize(1);
        ended(jobsOf(name).get(0), JobState.SUCCEEDED);

        apply(QUERY.formatted(3));

        assertThat(jobsOf(name)).extracting(job -> job.trigger().type()).containsOnly(Trigger.Type.CHANGE);
        assertThat(jobsOf(name)).extracting(this::result).containsExactly("n\n3\n", "n\n1\n");
    }

    @Test
    void anEndingStartsTheFollowersOfThatOutcomeAlone() {
        apply(QUERY.formatted(1) + """

                ---
                {kind: Subscription, name: '${NAME}', extract: [{file: '${NAME}.csv', connection: files, as: input}]}
                ---
                {kind: Subscription, name: '${NAME}_next', steps: [{query: '${NAME}'}], triggers: {after: [{subscription: '${NAME}'}]}}
                ---
                {kind: Subscription, name: '${NAME}_rescue', steps: [{query: '${NAME}'}], triggers: {after: [{subscription: '${NAME}', outcome: failed}]}}
                """);

        Job failed = ended(start(name), JobState.FAILED);
        upload(name + ".csv", "a\n1\n");
        Job succeeded = run(name);

        assertThat(jobsOf(name + "_rescue")).extracting(Job::trigger).containsExactly(Trigger.after(failed.id()));
        assertThat(jobsOf(name + "_next")).extracting(Job::trigger).containsExactly(Trigger.after(succeeded.id()));
        ended(jobsOf(name + "_next").get(0), JobState.SUCCEEDED);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void twoSchedulesOfOneMinuteGiveOneJobAndASkippedSlot() {
        List<Job> fired = eventually().until(() -> jobsOf(SCHEDULED), found -> !found.isEmpty());

        Job job = fired.get(0);
        Instant slot = job.trigger().scheduledFor();
        assertThat(fired).extracting(each -> each.trigger().scheduledFor()).doesNotHaveDuplicates();
        assertThat(slot).isEqualTo(job.createdAt().truncatedTo(ChronoUnit.MINUTES));
        assertThat(job.mode()).isEqualTo(Mode.FULL);
        assertThat(result(job)).isEqualTo("region\nIN\n");
        assertThat(api.get(Route.to("subscriptions", SCHEDULED, "schedule"))
                        .path("skipped")
                        .findValuesAsText("slot"))
                .containsOnlyOnce(slot.toString());
    }

    private String result(Job job) {
        return file(ended(job, JobState.SUCCEEDED), "result.csv");
    }

    /** Newest first. */
    private List<Job> jobsOf(String subscription) {
        return api.list(Route.to("jobs").with("subscription", subscription), 10).stream()
                .map(job -> Api.as(job, Job.class))
                .toList();
    }
}
