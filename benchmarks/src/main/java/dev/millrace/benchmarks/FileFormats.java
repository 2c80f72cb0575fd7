package dev.millrace.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The publish stage in every format and archive, at two sizes, beside gzip. */
final class FileFormats implements Workload {
    private static final List<String> FORMATS = List.of(
            "delimiter: '|', quoteAll: true",
            "encoding: UTF-16LE",
            "type: json",
            "type: jsonl",
            "type: parquet",
            "type: xlsx");

    @Override
    public String name() {
        return "formats";
    }

    @Override
    public void run(Bench bench, Scorecard scorecard) throws Exception {
        for (long size : List.of(10_000L, 1_000_000L)) {
            long rows = bench.scaled(size);
            Source source = bench.masterData(rows);
            report(scorecard, "csv", PublishTiming.plain(bench, source));
            for (String format : FORMATS) {
                report(scorecard, format.replace("type: ", ""), time(bench, source, "format: {%s}".formatted(format)));
            }
            report(scorecard, "zip", time(bench, source, "archive: zip"));
            PublishTiming gzip = time(bench, source, "archive: gzip");
            report(scorecard, "gzip", gzip);

            Path plain = bench.published("plain");
            Shell.run(plain, Map.of(), "gzip -dc ../formats/hcp.csv.gz | cmp - hcp.csv");
            for (String command : List.of("gzip -1", "gzip -6")) {
                Timing theirs = bench.time(() -> Shell.run(plain, Map.of(), command + " -c hcp.csv > peer.gz"));
                scorecard.peer(
                        "%s, %s".formatted(command, megabytes(Files.size(plain.resolve("peer.gz")))),
                        theirs,
                        gzip.timing());
            }
        }
    }

    private static PublishTiming time(Bench bench, Source source, String options) throws Exception {
        return PublishTiming.of(bench, source, options + ", to: [{connection: out, path: formats}]");
    }

    private static void report(Scorecard scorecard, String what, PublishTiming ours) {
        scorecard.time(
                "%s, %d rows, %s"
                        .formatted(
                                what, ours.file().rows(), megabytes(ours.file().bytes())),
                ours.timing());
    }

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }
}
