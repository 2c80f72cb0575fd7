package dev.millrace.cli.command;

import dev.millrace.cli.CliError;
import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Jobs;
import dev.millrace.cli.client.Route;
import dev.millrace.cli.report.Amounts;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.job.FileReport;
import dev.millrace.model.job.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Save a job's published files, one of its streams, a table, or a file of the file area.")
public final class DownloadCommand extends ClientCommand {
    private static final String FILE_AREA = "files:";
    private static final String TABLE = "table:";

    @Parameters(
            index = "0",
            paramLabel = "JOB|files:PATH|table:NAME",
            description =
                    "A job's id, a subscription's name for its newest job, a location as a report prints it, or a table.")
    String source;

    @Parameters(index = "1..*", paramLabel = "NAME", description = "Which of the job's files. Default: all.")
    List<String> names = new ArrayList<>();

    @Option(names = "--dataset", paramLabel = "NAME", description = "A stream of the job, as CSV.")
    List<String> datasets = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "The folder to save in, or - for standard output. Default: this folder.")
    Path folder = Path.of("");

    @Option(names = "--force", description = "Replace files that exist.")
    boolean force;

    public DownloadCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) throws IOException {
        Map<String, Route> wanted = wanted(api);
        if (folder.toString().equals("-")) {
            if (wanted.size() > 1) {
                throw new Failure(
                        CliError.BAD_ARGUMENT,
                        "Standard output takes one file. Name one of %s.".formatted(wanted.keySet()));
            }
            wanted.values().forEach(route -> api.download(route, terminal.out()));
            return 0;
        }
        Map<Path, Route> targets = new LinkedHashMap<>();
        wanted.forEach((name, route) -> targets.put(target(name), route));
        for (Map.Entry<Path, Route> target : targets.entrySet()) {
            long bytes = save(api, target.getValue(), target.getKey());
            printer.print(
                    Map.of("path", target.getKey().toString(), "bytes", bytes),
                    () -> "Saved %s (%s)".formatted(target.getKey(), Amounts.bytes(bytes)));
        }
        return 0;
    }

    private Map<String, Route> wanted(Api api) {
        if ((source.startsWith(FILE_AREA) || source.startsWith(TABLE)) && !(names.isEmpty() && datasets.isEmpty())) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "Only a job has files and streams to choose from. Download %s in a command of its own."
                            .formatted(source));
        }
        if (source.startsWith(FILE_AREA)) {
            String path = source.substring(FILE_AREA.length());
            return Map.of(path.substring(path.lastIndexOf('/') + 1), Route.file(path));
        }
        if (source.startsWith(TABLE)) {
            String table = source.substring(TABLE.length());
            return Map.of(table + ".csv", Route.to(Resource.ofTable(table).plural(), table, "rows"));
        }
        Jobs jobs = new Jobs(api);
        String id = jobs.idOf(source);
        List<String> files = names.isEmpty() && datasets.isEmpty() ? publishedFiles(jobs.get(id)) : names;
        Map<String, Route> wanted = new LinkedHashMap<>();
        files.forEach(name -> wanted.put(name, Route.to("jobs", id, "files", name)));
        datasets.forEach(name -> wanted.put(name + ".csv", Route.to("jobs", id, "datasets", name)));
        return wanted;
    }

    private static List<String> publishedFiles(Job job) {
        if (job.files().isEmpty()) {
            throw new Failure(
                    CliError.BAD_ARGUMENT,
                    "Job %s is %s and has published no file. For one of its streams, use --dataset."
                            .formatted(job.id(), job.state()));
        }
        return job.files().stream().map(FileReport::name).toList();
    }

    private Path target(String name) {
        Path target = folder.resolve(name.replace('/', '_'));
        if (!force && Files.exists(target)) {
            throw new Failure(
                    CliError.BAD_ARGUMENT, target + " exists. Replace it with --force, or choose a folder with -o.");
        }
        return target;
    }

    /** The file appears whole or not at all. */
    private long save(Api api, Route route, Path target) throws IOException {
        Path draft = Files.createDirectories(folder.toAbsolutePath())
                .resolve(".millrace-" + ProcessHandle.current().pid() + ".part");
        try (OutputStream out = Files.newOutputStream(draft)) {
            long bytes = api.download(route, out);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return bytes;
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
