package dev.millrace.config.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageState;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.message.StageEvent.Setback;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Purpose;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TimeLimitsTest {
    private static final Instant START = Instant.parse("2027-01-02T03:04:05Z");
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final Instant END = START.plus(LIMIT);
    private static final List<Stage> STAGES = List.of(Stage.EXTRACT, Stage.PUBLISH);

    private final Lifecycle life = new Lifecycle(new Lifecycle.Origin(
            new JobContext("job", Mode.DELTA, false, Trigger.manual("me"), START, 0, 1), Map.of(), List.of()));

    private void run(Instant from, boolean commits) {
        life.admit(STAGES, START);
        life.dispatch("execution", "worker", from);
        life.hear(null, commits, null);
    }

    private void timeOut() {
        life.timeOut(TimeLimits.reason(life, Purpose.RUN, LIMIT, true, END), END);
    }

    private void assertTimedOut() {
        assertThat(life.state).isEqualTo(JobState.FAILED);
        assertThat(life.error).extracting(JobError::code).isEqualTo("TIME_LIMIT");
        assertThat(life.attempt).isNull();
    }

    private @Nullable String reason(Purpose purpose, boolean staffed) {
        return TimeLimits.reason(life, purpose, LIMIT, staffed, END).message();
    }

    @Test
    void aWaitingJobFailsAtOnceAndItsRetryCanBeCancelled() {
        life.admit(STAGES, START);
        timeOut();
        assertTimedOut();

        life.retry();
        life.cancel(END);
        assertThat(life.state).isEqualTo(JobState.CANCELLED);
    }

    @Test
    void aRunningStageMayNoLongerCommitAndFailsOnceItHasStopped() {
        run(START, false);
        timeOut();
        life.hear(null, true, null);
        assertThat(life.committing).isFalse();
        assertThat(life.state).isEqualTo(JobState.RUNNING);

        life.setBack(
                new Setback("STOPPED", Fault.USER, "stopped"), life.results, new Lifecycle.RetryPolicy(3, LIMIT), END);
        assertTimedOut();
        assertThat(life.stages.get(0).state).isEqualTo(StageState.FAILED);
    }

    @Test
    void aStageThatDoesNotStopIsGivenUp() {
        run(START, false);
        timeOut();
        timeOut();

        assertTimedOut();
    }

    @Test
    void aCommittingStageFinishes() {
        run(START, true);
        timeOut();
        timeOut();
        life.succeed(life.results, List.of(), END);

        assertThat(life.state).isEqualTo(JobState.SUCCEEDED);
    }

    @Test
    void interactiveWorkSaysWhatItWaitedFor() {
        assertThat(reason(Purpose.UPLOAD, false)).contains("writes the same table");
        life.admit(STAGES, START);
        assertThat(reason(Purpose.PREVIEW, false)).contains("No extract-service");
        assertThat(reason(Purpose.PREVIEW, true)).contains("waited for room");
    }

    @Test
    void workThatOnlyJustGotASlotIsNotCalledSlow() {
        run(END.minusSeconds(2), false);

        assertThat(reason(Purpose.PREVIEW, true)).contains("waited for room");
    }

    @Test
    void slowWorkIsCalledThat() {
        run(START, false);

        assertThat(reason(Purpose.PREVIEW, true)).contains("ask for less");
        assertThat(reason(Purpose.TEST_CONNECTION, true)).contains("did not reply");
    }
}
