package dev.millrace.config.job;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.DeliveryReport;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StepReport;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.json.Json;
import dev.millrace.model.message.StageEvent.Setback;
import dev.millrace.model.stage.Delivered;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StepResult;
import dev.millrace.model.stage.TableOutput;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class LifecycleTest {
    private static final Instant NOW = Instant.parse("2027-01-02T03:04:05Z");
    private static final List<Stage> ALL = List.of(Stage.values());
    private static final Lifecycle.RetryPolicy POLICY = new Lifecycle.RetryPolicy(3, Duration.ofSeconds(2));
    private static final Setback OUTAGE = new Setback("UNAVAILABLE", Fault.OUTSIDE, "down");
    private static final Setback MISTAKE = new Setback("QUERY_FAILED", Fault.USER, "bad");
    private static final Results WITH_TABLE = Results.NONE.withSteps(List.of(new StepResult(
            new StepReport("query", "q", "q", null, null, null, List.of(), 0L, null),
            Map.of(),
            List.of(new TableOutput("codes__t", new Dataset(List.of(), List.of()), "q", null)),
            Map.of())));

    private Lifecycle life = new Lifecycle(new Lifecycle.Origin(
            new JobContext("job", Mode.DELTA, false, Trigger.manual("me"), NOW, 0, 1), Map.of(), List.of()));

    /** Each attempt starts from the saved form, as it does in the service. */
    private void dispatch() {
        life = Json.PUBLIC.read(Json.PUBLIC.write(life), Lifecycle.class);
        life.dispatch(UUID.randomUUID().toString(), "worker", NOW);
    }

    private void succeed(List<Stage> withWork) {
        dispatch();
        life.succeed(life.results, withWork, NOW);
    }

    private void setBack(Setback setback, Results checkpoint) {
        dispatch();
        life.setBack(setback, checkpoint, POLICY, NOW);
    }

    private String states() {
        return life.state + ": "
                + life.stages.stream()
                        .map(stage -> stage.state + "/" + stage.attempts)
                        .collect(joining(" "));
    }

    @Test
    void emptyStagesAreSkipped() {
        List<Stage> withWork = List.of(Stage.TRANSFORM, Stage.PUBLISH);
        life.admit(withWork, NOW);
        succeed(withWork);
        succeed(withWork);
        assertThat(states()).isEqualTo("SUCCEEDED: SKIPPED/0 SUCCEEDED/1 SKIPPED/0 SUCCEEDED/1");
    }

    @Test
    void anOutageIsRetriedWithBackOffUntilTheAttemptsRunOut() {
        life.admit(ALL, NOW);
        setBack(OUTAGE, Results.NONE);
        assertThat(life.notBefore).isEqualTo(NOW.plusSeconds(2));
        setBack(OUTAGE, Results.NONE);
        assertThat(life.notBefore).isEqualTo(NOW.plusSeconds(4));
        setBack(OUTAGE, Results.NONE);
        assertThat(states()).isEqualTo("FAILED: FAILED/3 SKIPPED/0 SKIPPED/0 SKIPPED/0");
    }

    @Test
    void drainingAndUnstartedRequestsCostNoAttempt() {
        life.admit(ALL, NOW);
        for (int round = 0; round < 10; round++) {
            setBack(Setback.HANDED_BACK, Results.NONE);
            dispatch();
            life.lose(NOW);
        }
        assertThat(states()).isEqualTo("RUNNING: QUEUED/0 PENDING/0 PENDING/0 PENDING/0");
        assertThat(life.stages.get(0).progress).contains("has not taken this stage", "extract-service's log");
    }

    @Test
    void aStageThatKeepsKillingItsWorkerFailsItsJob() {
        life.admit(ALL, NOW);
        for (int round = 0; round < 3; round++) {
            dispatch();
            life.hear(null, false, null);
            life.lose(NOW);
        }
        assertThat(life.error.code()).isEqualTo("WORKER_LOST");
    }

    @Test
    void finishedTablesAreSavedAfterAFailedStepAndARetryResumesThere() {
        life.admit(ALL, NOW);
        succeed(ALL);
        setBack(MISTAKE, WITH_TABLE);
        succeed(ALL);
        assertThat(states()).isEqualTo("FAILED: SUCCEEDED/1 FAILED/1 SUCCEEDED/1 SKIPPED/0");
        assertThat(life.error).isEqualTo(new JobError(Stage.TRANSFORM, "QUERY_FAILED", "bad"));

        life.retry();
        life.admit(ALL, NOW);
        assertThat(states()).isEqualTo("RUNNING: SUCCEEDED/1 QUEUED/1 PENDING/1 PENDING/0");
        assertThat(life.results).isEqualTo(WITH_TABLE);
    }

    @Test
    void aCancelledJobWaitsForItsAttemptAndThenStartsNoOtherStage() {
        life.admit(ALL, NOW);
        dispatch();
        life.cancel(NOW);
        assertThat(life.state).isEqualTo(JobState.RUNNING);
        life.succeed(Results.NONE, ALL, NOW);
        assertThat(states()).isEqualTo("CANCELLED: SUCCEEDED/1 CANCELLED/0 PENDING/0 PENDING/0");
    }

    @Test
    void aStageThatHasBegunToCommitRollsForwardEvenOnAnotherWorker() {
        life.admit(List.of(Stage.PUBLISH), NOW);
        dispatch();
        life.hear(null, true, null);
        life.lose(NOW);
        assertThatThrownBy(() -> life.cancel(NOW)).hasMessageContaining("will finish");
        succeed(List.of(Stage.PUBLISH));
        assertThat(life.state).isEqualTo(JobState.SUCCEEDED);
    }

    @Test
    void aCancellationThatComesFirstDeniesTheCommit() {
        life.admit(List.of(Stage.PUBLISH), NOW);
        dispatch();
        life.cancel(NOW);
        life.hear(null, true, null);
        assertThat(life.committing).isFalse();
        life.setBack(MISTAKE, Results.NONE, POLICY, NOW);
        assertThat(life.state).isEqualTo(JobState.CANCELLED);
        assertThat(life.error).isNull();
    }

    @Test
    void whatADeadWorkerDeliveredIsKeptForTheNextAttemptAndThroughACancellation() {
        Delivered some = new Delivered(
                List.of(), List.of(new DeliveryReport(0, "a.csv", "erp:/a", DeliveryReport.State.PARTIAL, 500, null)));
        life.admit(List.of(Stage.PUBLISH), NOW);
        dispatch();
        life.hear(null, false, some);
        life.lose(NOW);

        dispatch();
        life.hear(null, false, null);
        life.cancel(NOW);
        life.lose(NOW);

        assertThat(life.state).isEqualTo(JobState.CANCELLED);
        assertThat(life.results.delivered()).isEqualTo(some);
    }
}
