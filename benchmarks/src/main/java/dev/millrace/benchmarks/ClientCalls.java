package dev.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.Installation;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Jobs;
import dev.millrace.cli.client.Route;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a user waits for, through the REST API, the console and the command, whose own start counts. */
final class ClientCalls implements Workload {
    private record Call(String name, Timing.Action rest, Timing.@Nullable Action console, String arguments) {}

    @Override
    public String name() {
        return "calls";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        Path folder = bench.scratch("calls");
        Map<String, String> variables = Map.of(
                "MILLRACE", Installation.current().home().resolve("millrace").toString(),
                "MILLRACE_URL", bench.endpoints().api(),
                "MILLRACE_TOKEN", bench.data().readAdminToken());
        for (long size : List.of(1_000L, 1_000_000L)) {
            long rows = bench.scaled(size);
            Shell.run(folder, Map.of(), "(echo code; seq %d) > rows.csv".formatted(rows));
            for (Call call : calls(bench, folder, rows)) {
                scorecard.time("%s, %d rows, REST".formatted(call.name(), rows), bench.time(call.rest()));
                if (call.console() != null) {
                    scorecard.time("  the console", bench.time(call.console()));
                }
                scorecard.time(
                        "  the command",
                        bench.time(() -> Shell.run(folder, variables, "\"$MILLRACE\" " + call.arguments())));
            }
            for (String downloaded : List.of("rest.csv", "console.csv", "calls.csv")) {
                CsvDigest.requireEqual(folder.resolve(downloaded), folder.resolve("rows.csv"));
            }
        }
    }

    private static List<Call> calls(Bench bench, Path folder, long rows) throws IOException, InterruptedException {
        Browser browser = new Browser(bench);
        Path file = folder.resolve("rows.csv");
        bench.api().put(Route.file("calls.csv"), Body.file("text/csv", file));
        bench.apply("""
                kind: Subscription
                name: calls
                extract: [{file: calls.csv, connection: files, as: calls}]
                steps: [{sort: {by: [code]}}]
                publish: {to: [{connection: out, path: calls}]}
                """);
        return List.of(
                new Call(
                        "get",
                        () -> bench.api().get(Route.to("subscriptions", "calls")),
                        () -> browser.get("/subscriptions/calls"),
                        "get subscription calls"),
                new Call(
                        "upload a table",
                        () -> bench.api().put(Route.to("lookup-tables", "calls__t"), Body.file("text/csv", file)),
                        () -> browser.upload("/tables", "calls", file),
                        "upload rows.csv --table calls__t"),
                new Call(
                        "sql",
                        () -> bench.requireRows("calls__t", rows),
                        () -> countInConsole(browser, rows),
                        "sql '%s'".formatted(Bench.countOf("calls__t"))),
                new Call(
                        "preview",
                        () -> bench.api().post(Route.to("preview").with("subscription", "calls"), Body.yaml("")),
                        null,
                        "preview calls"),
                new Call("run", () -> bench.run("calls"), () -> runInConsole(bench, browser), "run calls"),
                new Call(
                        "download",
                        () -> download(bench, folder.resolve("rest.csv")),
                        () -> Files.write(
                                folder.resolve("console.csv"),
                                browser.get("/jobs/%s/files/calls.csv".formatted(newestJob(bench)))
                                        .body()),
                        "download calls --force"));
    }

    private static void countInConsole(Browser browser, long rows) throws IOException, InterruptedException {
        String page = new String(
                browser.post("/sql/run", "sql", Bench.countOf("calls__t")).body(), UTF_8);
        if (!page.contains(">" + rows + "<")) {
            throw new IOException("The SQL editor did not show %d: %s".formatted(rows, page));
        }
    }

    /** From the button to the page of the finished job. */
    private static void runInConsole(Bench bench, Browser browser) throws IOException, InterruptedException {
        String page =
                browser.post("/subscriptions/calls/jobs", "mode", "delta").uri().getPath();
        bench.await(new Jobs(bench.api()).get(page.substring("/jobs/".length())));
        browser.get(page);
    }

    private static String newestJob(Bench bench) {
        return new Jobs(bench.api()).idOf("calls");
    }

    private static void download(Bench bench, Path target) throws IOException {

        try (OutputStream out = Files.newOutputStream(target)) {
            bench.api().download(Route.to("jobs", newestJob(bench), "files", "calls.csv"), out);
        }
    }
}
