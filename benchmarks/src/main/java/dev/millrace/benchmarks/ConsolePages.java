package dev.millrace.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The console's pages with 10 subscriptions and jobs, and with 1,000 and 100,000. The later jobs are copies of a real one. */
final class ConsolePages implements Workload {
    private static final int FEW = 10;
    private static final int REQUESTS = 200;

    @Override
    public String name() {
        return "console-pages";
    }

    @Override
    public void run(Bench shared, Scorecard scorecard) throws Exception {
        try (Bench bench = shared.another("console", Map.of())) {
            bench.api().put(Route.file("a.csv"), Body.text("text/csv", "id\n1\n"));
            define(bench, 0, FEW);
            String job = "";
            for (int number = 0; number < FEW; number++) {
                job = bench.run("listed_" + number).id();
            }
            Browser browser = new Browser(bench);
            List<String> paths = List.of("/", "/subscriptions", "/subscriptions/listed_0", "/jobs", "/jobs/" + job);
            List<Timing> few = time(bench, browser, paths);

            long subscriptions = Math.max(FEW + 1, bench.scaled(1000));
            define(bench, FEW, subscriptions);
            bench.control().execute("""
                    INSERT INTO job OVERRIDING SYSTEM VALUE
                    SELECT copy.* FROM job, generate_series(1, %s) n, jsonb_populate_record(job,
                      jsonb_build_object('id', 'copy' || n, 'number', n + 1000, 'subscription', 'listed_' || mod(n, %s), 'data', 'GONE')) copy
                    WHERE job.id = '%s';
                    ANALYZE job
                    """.formatted(bench.scaled(100_000), subscriptions, job));
            List<Timing> many = time(bench, browser, paths);
            for (int page = 0; page < paths.size(); page++) {
                scorecard.atMost(
                        paths.get(page).replace(job, "ID") + ", many against few",
                        many.get(page).seconds() / few.get(page).seconds(),
                        2,
                        "times");
            }
        }
    }

    private static void define(Bench bench, long from, long to) {
        bench.apply(LongStream.range(from, to)
                .mapToObj(
                        "{kind: Subscription, name: listed_%s, extract: [{file: a.csv, connection: files, as: a}]}"
                                ::formatted)
                .collect(joining("\n---\n")));
    }

    private static List<Timing> time(Bench bench, Browser browser, List<String> paths) throws Exception {
        List<Timing> timings = new ArrayList<>();
        for (String path : paths) {
            timings.add(bench.time(() -> {
                for (long request = 0; request < bench.scaled(REQUESTS); request++) {
                    browser.get(path);
                }
            }));
        }
        return timings;
    }
}
