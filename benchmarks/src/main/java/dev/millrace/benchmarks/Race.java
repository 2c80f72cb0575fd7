package dev.millrace.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Times contenders in turns, so that a machine whose speed drifts treats them alike. */
final class Race {
    private final List<Lane> lanes = new ArrayList<>();

    record Pair(Timing ours, Timing peer) {}

    static final class Lane {
        private final Timing.Action action;
        private final List<ProcessHandle> watched;
        private final List<Timing> runs = new ArrayList<>();

        private Lane(Timing.Action action, List<ProcessHandle> watched) {
            this.action = action;
            this.watched = watched;
        }

        Timing best() {
            return Collections.min(runs, Comparator.comparing(Timing::wall));
        }
    }

    Lane enter(Timing.Action action, List<ProcessHandle> watched) {
        Lane lane = new Lane(action, watched);
        lanes.add(lane);
        return lane;
    }

    Lane enter(Timing.Action action) {
        return enter(action, List.of());
    }

    /** One more round comes first, to warm up. */
    void run(int rounds) throws Exception {
        for (Lane lane : lanes) {
            lane.action.run();
        }
        for (int round = 0; round < rounds; round++) {
            for (Lane lane : lanes) {
                lane.runs.add(Timing.of(lane.action, lane.watched));
            }
        }
    }
}
