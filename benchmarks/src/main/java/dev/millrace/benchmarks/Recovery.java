package dev.millrace.benchmarks;

import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Jobs;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.JobReport;
import dev.millrace.cli.stack.Service;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.StageState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** From a SIGKILL in the middle of a job's extract stage to that job's success. The stack restarts the process. */
final class Recovery implements Workload {
    private static final int TARGET_SECONDS = 30;

    @Override
    public String name() {
        return "recovery";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        Source source = bench.source("recovery", "CREATE TABLE t AS SELECT 1 AS a");
        bench.apply("""
                kind: Subscription
                name: recovery
                extract: [{table: t, connection: recovery}]
                publish: {to: [{connection: out, path: recovery}]}
                """);
        for (Service victim : List.of(Service.EXTRACT, Service.CONFIG)) {
            scorecard.atMost(
                    "after a kill of %s-service".formatted(victim),
                    recover(bench, source, victim),
                    TARGET_SECONDS,
                    "s");
        }
    }

    private static double recover(Bench bench, Source source, Service victim) throws Exception {
        Jobs jobs = new Jobs(bench.api());
        Path file = bench.published("recovery").resolve("t.csv");
        Files.deleteIfExists(file);
        Job job;
        long killed;
        try (Connection blocker = source.login().connect();
                Statement sql = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            sql.execute("LOCK TABLE t");
            job = jobs.start("recovery", Mode.DELTA, Map.of());
            job = await(bench, job, now -> now.stages().get(0).state() == StageState.RUNNING);
            ProcessHandle process = bench.processes(victim).get(0);
            killed = System.nanoTime();
            process.destroyForcibly();
            while (process.isAlive()) {
                Thread.sleep(10);
            }
        }
        Job ended = await(bench, job, now -> now.state().ended());
        double seconds = (System.nanoTime() - killed) / 1e9;
        if (ended.state() != JobState.SUCCEEDED || !Files.readString(file).equals("a\n1\n")) {
            throw new IllegalStateException(JobReport.of(ended));
        }
        return seconds;
    }

    /** Keeps asking while config-service is down. */
    private static Job await(Bench bench, Job job, Predicate<Job> condition) throws InterruptedException {
        long deadline = System.nanoTime() + Duration.ofMinutes(5).toNanos();
        String last = "";
        while (System.nanoTime() < deadline) {
            try {
                Job now = Api.as(bench.api().get(Route.to("jobs", job.id())), Job.class);
                if (condition.test(now)) {
                    return now;
                }
                last = JobReport.of(now);
            } catch (Failure unreachable) {
                last = unreachable.getMessage();
            }
            Thread.sleep(100);
        }
        throw new IllegalStateException("The job is stuck: " + last);
    }
}
