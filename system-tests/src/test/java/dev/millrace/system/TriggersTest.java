package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.stack.Login;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Trigger;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class TriggersTest extends SystemTest {
    private static final Year YEAR = Year.now(ZoneOffset.UTC);
    private static final Instant NEW_YEAR = YEAR.atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC);
    private static final String QUERY = "{kind: Query, name: '${NAME}', sql: 'SELECT %s AS n', output: {file: result}}";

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

        assertThat(jobsOf(name + "_rescue"))
                .extracting(job -> job.trigger().jobId())
                .containsExactly(failed.id());
        assertThat(jobsOf(name + "_next"))
                .extracting(Job::trigger)
                .containsExactly(
                        new Trigger(Trigger.Type.JOB, null, null, succeeded.id(), null, succeeded.createdAt()));
        ended(jobsOf(name + "_next").get(0), JobState.SUCCEEDED);
    }

    @Test
    void schedulesOfOneMinuteGiveAJobForEachSetOfValues() throws IOException, SQLException {
        schedule("{name: p, type: string, value: none}", """
                [{cron: '0 0 1 1 *', parameters: {p: FR}}, {cron: '0 0 1 1 *', parameters: {p: IN}},
                 {cron: '30 5 1 1 *', timeZone: Asia/Kolkata, mode: full, parameters: {p: IN}}]""");

        pretendAnOutageSince(NEW_YEAR);

        assertThat(jobsOf(name))
                .extracting(job -> job.trigger().scheduledFor(), Job::mode, this::result)
                .containsExactlyInAnyOrder(
                        tuple(NEW_YEAR, Mode.DELTA, "p\nFR\n"), tuple(NEW_YEAR, Mode.FULL, "p\nIN\n"));
        assertThat(skippedSlots()).containsExactly(NEW_YEAR.toString());
    }

    @Test
    void anOutageLosesNoSlotWithADateOfItsOwn() throws IOException, SQLException {
        schedule("{name: p, type: relativeDate, value: yesterday}", "{cron: '0 0 1 1 *'}");

        pretendAnOutageSince(YEAR.minusYears(1).atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC));

        assertThat(jobsOf(name))
                .extracting(this::result)
                .containsExactly(
                        "p\n%s-12-31\n".formatted(YEAR.minusYears(1)), "p\n%s-12-31\n".formatted(YEAR.minusYears(2)));
    }

    @Test
    void aWaitingJobStandsOnlyForSlotsThatItCovers() throws IOException, SQLException {
        source(SLOW_SOURCE);
        String subscription = """
                kind: Subscription
                name: ${NAME}
                parameters: [{name: p, type: string, value: FR}]
                extract: [{table: t, connection: ${NAME}}]
                triggers: {schedule: {cron: '%s 0 1 1 *', mode: %s, parameters: {p: %s}}}
                """;
        apply(subscription.formatted(0, "delta", "FR"));
        Job running = start(name);
        try {
            List<List<String>> slots = List.of(
                    List.of("delta", "FR"),
                    List.of("delta", "FR"),
                    List.of("delta", "DE"),
                    List.of("full", "FR"),
                    List.of("full", "FR"));
            for (int minute = 0; minute < slots.size(); minute++) {
                apply(subscription.formatted(
                        minute, slots.get(minute).get(0), slots.get(minute).get(1)));
                pretendAnOutageSince(NEW_YEAR);
            }

            assertThat(jobsOf(name))
                    .filteredOn(job -> job.state() == JobState.QUEUED)
                    .extracting(job -> job.mode() + " " + job.parameters().get("p"))
                    .containsExactly("FULL FR", "DELTA DE", "DELTA FR");
            assertThat(skippedSlots())
                    .containsExactly(
                            NEW_YEAR.plusSeconds(240).toString(),
                            NEW_YEAR.plusSeconds(60).toString());
        } finally {
            jobsOf(name).forEach(job -> jobs.cancel(job.id()));
            ended(running, JobState.CANCELLED);
        }
    }

    private void schedule(String parameter, String schedules) {
        apply("""
                {kind: Query, name: ${NAME}, sql: "SELECT '{{p}}' AS p", output: {file: result}}
                ---
                {kind: Subscription, name: ${NAME}, parameters: [%s], steps: [{query: ${NAME}}], publish: {to: [{connection: files}]},
                 triggers: {schedule: %s}}
                """.formatted(parameter, schedules));
    }

    /** Returns once the scheduler has caught up. */
    private void pretendAnOutageSince(Instant start) throws IOException, SQLException {
        assumeFalse(Boolean.getBoolean("millrace.containers"), "The control database is in a container");
        Login control = ControlDatabase.of(stack).login();
        control.execute("UPDATE schedule SET next_fire_at = '%s' WHERE subscription = '%s'".formatted(start, name));
        try (Connection connection = control.connect()) {
            String due = "SELECT 1 FROM schedule WHERE subscription = '%s' AND next_fire_at < now()".formatted(name);
            eventually().until(() -> TestPostgres.column(connection, due).isEmpty());
        }
    }

    private List<String> skippedSlots() {
        return api.get(Route.to("subscriptions", name, "schedule"))
                .path("skipped")
                .findValuesAsText("slot");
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
