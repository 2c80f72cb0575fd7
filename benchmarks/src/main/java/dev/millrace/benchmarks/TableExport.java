package dev.millrace.benchmarks;

import dev.millrace.cli.stack.Service;
import java.nio.file.Path;
import java.util.List;

/** One table of a million rows, as one CSV file. */
final class TableExport implements Workload {
    @Override
    public String name() {
        return "table-export";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        Source source = bench.masterData(bench.scaled(1_000_000));
        Timing ours = timeMillrace(bench, source);
        scorecard.time("Millrace", ours);
        scorecard.peer("psql \\copy", timePsql(bench, source), ours, 1);
        Spark.export(bench, scorecard, source, "SELECT * FROM hcp__csv", List.of("hcp"), output(bench, source))
                .ifPresent(spark -> scorecard.peer("Spark, warm", spark.warm(), ours, 2));
    }

    static Timing timeMillrace(Bench bench, Source source) throws Exception {
        bench.apply("""
                kind: Subscription
                name: %1$s
                extract: [{table: hcp, connection: %1$s}]
                publish: {to: [{connection: out, path: %1$s}]}
                """.formatted(source.name()));
        return bench.timeJob(source.name(), Service.EXTRACT, Service.PUBLISH);
    }

    /** Also checks that Millrace wrote the same rows. */
    static Timing timePsql(Bench bench, Source source) throws Exception {
        Path folder = bench.scratch("psql");
        Timing timing = bench.time(() -> Shell.run(folder, source.psqlVariables(), copy("hcp")));
        CsvDigest.requireEqual(output(bench, source), folder.resolve("hcp.csv"));
        return timing;
    }

    /** The command that copies a table to {@code <table>.csv}. */
    static String copy(String table) {
        return "psql -Xq -c '\\copy %s TO %1$s.csv (FORMAT csv, HEADER)'".formatted(table);
    }

    private static Path output(Bench bench, Source source) {
        return bench.published(source.name()).resolve("hcp.csv");
    }
}
