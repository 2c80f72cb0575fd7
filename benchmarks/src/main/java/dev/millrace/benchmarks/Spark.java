package dev.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.Installation;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Spark as a peer, in a process of its own: see {@code benchmarks/spark}. */
final class Spark {
    private static final List<String> OPENED = List.of(
            "java.lang", "java.lang.invoke", "java.net", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar");

    private Spark() {}

    /** Cold runs from the start of the process to its first output; warm is the best repeat after that. */
    record Times(Timing cold, Timing warm) {}

    /** Times the export, and checks its output against Millrace's. Empty unless the run includes Spark. */
    static Optional<Times> export(
            Bench bench, Scorecard scorecard, Source source, String sql, List<String> tables, Path ours)
            throws Exception {
        if (!bench.withSpark()) {
            scorecard.skipped("Spark", "add --spark");
            return Optional.empty();
        }
        Path folder = bench.scratch("spark");
        Path output = folder.resolve("result");
        ProcessBuilder builder = new ProcessBuilder(command(output, sql, tables))
                .directory(folder.toFile())
                .redirectError(folder.resolve("spark.log").toFile());
        builder.environment().putAll(source.login().variables("SOURCE"));
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        Process spark = builder.start();
        try (Writer orders = spark.outputWriter(UTF_8);
                BufferedReader answers = spark.inputReader(UTF_8)) {
            Timing.Action export = () -> {
                orders.write("\n");
                orders.flush();
                if (!"done".equals(answers.readLine())) {
                    throw new IOException("Spark stopped; see " + folder.resolve("spark.log"));
                }
            };
            List<ProcessHandle> process = List.of(spark.toHandle());
            Times times = new Times(Timing.of(export, process), Timing.best(bench.repeats(), export, process));
            CsvDigest.requireEqual(ours, output);
            return Optional.of(times);
        } finally {
            spark.destroyForcibly().waitFor();
        }
    }

    private static List<String> command(Path output, String sql, List<String> tables) throws IOException {
        Path build = Installation.current().home().resolve("benchmarks/spark/target");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx4g",
                "-Duser.timezone=UTC",
                "-cp",
                build.resolve("classes")
                        + File.pathSeparator
                        + Files.readString(build.resolve("classpath")).strip()));
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of("dev.millrace.spark.SparkExport", output.toString(), sql));
        command.addAll(tables);
        return command;
    }
}
