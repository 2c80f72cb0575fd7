package dev.millrace.cli.command;

import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Jobs;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print a job's log.")
public final class LogsCommand extends ClientCommand {
    @Parameters(paramLabel = "JOB", description = "The job's id.")
    String id;

    @Option(
            names = {"-f", "--follow"},
            description = "Keep printing until the job ends.")
    boolean follow;

    private long linesShown;

    public LogsCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) throws InterruptedException {
        Jobs jobs = new Jobs(api);
        if (follow) {
            jobs.follow(jobs.get(id), job -> printNewLines(jobs));
        }
        printNewLines(jobs);
        return 0;
    }

    private void printNewLines(Jobs jobs) {
        for (String line : jobs.log(id).lines().skip(linesShown).toList()) {
            server.print(Map.of("line", line), () -> line);
            linesShown++;
        }
    }
}
