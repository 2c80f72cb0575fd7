package dev.millrace.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.millrace.cli.stack.Service;
import dev.millrace.model.job.FileReport;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The time of a job's publish stage, and what it published. CPU is that of the whole job. */
record PublishTiming(Timing timing, FileReport file) {
    /** Exports the table {@code hcp} as the subscription {@code publish}, with these keys under {@code publish}. */
    static PublishTiming of(Bench bench, Source source, String options) throws Exception {
        bench.apply("{kind: Subscription, name: publish, extract: [{table: hcp, connection: %s}], publish: {%s}}"
                .formatted(source.name(), options));
        bench.run("publish");
        List<PublishTiming> runs = new ArrayList<>();
        for (int run = 0; run < bench.repeats(); run++) {
            List<Job> ended = new ArrayList<>();
            Timing whole = Timing.of(() -> ended.add(bench.run("publish")), bench.processes(Service.PUBLISH));
            StageReport stage = ended.get(0).stages().stream()
                    .filter(each -> each.name() == Stage.PUBLISH)
                    .findFirst()
                    .orElseThrow();
            Duration wall = Duration.between(requireNonNull(stage.startedAt()), requireNonNull(stage.finishedAt()));
            runs.add(new PublishTiming(
                    new Timing(wall, whole.cpu(), whole.peakBytes()),
                    ended.get(0).files().get(0)));
        }
        return Collections.min(runs, Comparator.comparing(run -> run.timing().wall()));
    }

    /** Default CSV in a folder, for the peers to start from. */
    static PublishTiming plain(Bench bench, Source source) throws Exception {
        return of(bench, source, "to: [{connection: out, path: plain}]");
    }
}
