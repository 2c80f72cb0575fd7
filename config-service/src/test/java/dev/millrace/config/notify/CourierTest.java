package dev.millrace.config.notify;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CourierTest {
    @Test
    void retriesStartWithinSecondsAndGoOnForThreeDays() {
        List<Duration> waits = IntStream.range(1, 1000)
                .mapToObj(Courier::waitAfter)
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();

        assertThat(waits).isSorted().startsWith(Duration.ofSeconds(2)).endsWith(Duration.ofHours(1));
        assertThat(waits.stream().reduce(Duration.ZERO, Duration::plus))
                .isBetween(Duration.ofHours(71), Duration.ofHours(73));
    }
}
