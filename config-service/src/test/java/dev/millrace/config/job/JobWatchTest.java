package dev.millrace.config.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class JobWatchTest {
    @Test
    void aJobThatCannotBeReadLeavesNoWaiter() {
        JobWatch watch = new JobWatch();
        Failure unknown = new Failure(CommonError.NOT_FOUND, "There is no such job");

        assertThatThrownBy(() -> watch.readOnceEnded("absent", Duration.ofMinutes(10), () -> {
                    assertThat(watch.awaitedIds()).containsExactly("absent");
                    throw unknown;
                }))
                .isSameAs(unknown);

        assertThat(watch.awaitedIds()).isEmpty();
    }
}
