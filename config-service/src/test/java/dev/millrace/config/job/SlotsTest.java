package dev.millrace.config.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SlotsTest {
    private static final Slots.Offer WORKER = new Slots.Offer("w", "EXTRACT", 0L, 4, 2);

    private final List<Slots.Claim> claims = new ArrayList<>();

    private void add(String prefix, int count, boolean interactive, String connection, @Nullable String worker) {
        IntStream.rangeClosed(1, count)
                .forEach(number ->
                        claims.add(new Slots.Claim(prefix + number, "EXTRACT", interactive, connection, worker)));
    }

    private Set<String> started(Slots.Offer... offers) {
        return new Slots(List.of(offers), claims, 8).assign().keySet();
    }

    @Test
    void interactiveWorkAndJobsTakeNothingFromEachOther() {
        add("running", 4, false, "", "w");
        add("job", 1, false, "", null);
        add("preview", 3, true, "", null);

        assertThat(started(WORKER)).containsExactly("preview1", "preview2");
    }

    @Test
    void aConnectionLeavesTheLastSlotToOthers() {
        add("slow", 8, false, "erp", null);
        add("preview", 2, true, "erp", null);

        assertThat(started(WORKER)).containsExactly("slow1", "slow2", "slow3", "preview1");
    }

    @Test
    void aFreedSlotGoesToTheConnectionThatHoldsFewest() {
        add("running", 2, false, "erp", "w");
        add("slow", 5, false, "erp", null);
        add("other", 1, false, "crm", null);
        add("upload", 1, false, "", null);

        assertThat(started(WORKER)).containsExactly("other1", "upload1");
    }

    @Test
    void aSingleSlotIsUsed() {
        add("job", 2, false, "erp", null);

        assertThat(started(new Slots.Offer("w", "EXTRACT", 0L, 1, 1))).containsExactly("job1");
    }

    @Test
    void aConnectionsCapHoldsAcrossStages() {
        add("job", 5, false, "lake", null);
        IntStream.range(0, 6)
                .forEach(number -> claims.add(new Slots.Claim("sending" + number, "PUBLISH", false, "lake", "p")));

        assertThat(started(WORKER)).containsExactly("job1", "job2");
    }

    @Test
    void theEmptiestWorkerOfTheStageIsChosen() {
        Slots.Offer idle = new Slots.Offer("idle", "EXTRACT", 0L, 4, 2);
        add("running", 1, false, "", "w");
        add("job", 1, false, "", null);

        assertThat(new Slots(List.of(new Slots.Offer("p", "PUBLISH", 0L, 9, 2), WORKER, idle), claims, 8).assign())
                .isEqualTo(Map.of("job1", idle));
    }
}
