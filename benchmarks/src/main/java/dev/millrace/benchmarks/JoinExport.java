package dev.millrace.benchmarks;

import dev.millrace.cli.stack.Service;
import dev.millrace.model.json.Fields;
import dev.millrace.model.query.Engine;
import java.nio.file.Path;

/** Three tables of 2.55 million rows in all, joined on one engine and published. */
record JoinExport(Engine engine) implements Workload {
    @Override
    public String name() {
        return "join-" + Fields.spelling(engine);
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        Source source = bench.masterData(bench.scaled(1_000_000));
        AccountsJoin join = new AccountsJoin(bench, source);
        String subscription = name().replace('-', '_');
        Path output = join.define(subscription, engine);
        Timing ours = bench.timeJob(subscription, Service.TRANSFORM);
        scorecard.time("Millrace", ours);

        Timing script = join.timeScript(output, bench.repeats());
        if (engine == Engine.DUCKDB) {
            scorecard.peer("script", script, ours, 1.2);
        } else {
            scorecard.peer("script", script, ours);
        }
        Spark.export(bench, scorecard, source, join.sql(), AccountsJoin.TABLES, output)
                .ifPresent(spark -> {
                    switch (engine) {
                        case DUCKDB -> scorecard.peer("Spark, warm", spark.warm(), ours, 2);
                        case POSTGRES -> {
                            scorecard.peer("Spark, warm", spark.warm(), ours, 1);
                            scorecard.peer("Spark, cold", spark.cold(), ours, 4);
                        }
                        case H2 -> scorecard.peer("Spark, cold", spark.cold(), ours, 1);
                    }
                });
        if (engine == Engine.H2) {
            scorecard.atMost("memory", ours.peakBytes() / 1e6, 1000, "MB");
        }
    }
}
