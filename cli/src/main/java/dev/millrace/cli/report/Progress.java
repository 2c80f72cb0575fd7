package dev.millrace.cli.report;

import dev.millrace.cli.Terminal;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.StageState;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.function.Consumer;

/** Shows what a running job is doing: on one line that changes for a person, as a line for each change in a log. */
public final class Progress implements Consumer<Job>, AutoCloseable {
    private static final String CLEAR_LINE = "\r\u001B[K";
    private static final int WIDTH = 79;

    private final Terminal terminal;
    private final Instant began = Instant.now();
    private String shown = "";

    public Progress(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void accept(Job job) {
        String status = status(job);
        if (terminal.interactive()) {
            String line =
                    "%d s  %s".formatted(Duration.between(began, Instant.now()).toSeconds(), status);
            terminal.err().print(CLEAR_LINE + line.substring(0, Math.min(WIDTH, line.length())));
        } else if (!status.equals(shown)) {
            terminal.err().println("Job %s: %s".formatted(job.id(), status));
        }
        shown = status;
    }

    @Override
    public void close() {
        if (terminal.interactive()) {
            terminal.err().print(CLEAR_LINE);
        }
    }

    private static String status(Job job) {
        return job.stages().stream()
                .filter(stage -> stage.state() == StageState.RUNNING || stage.state() == StageState.QUEUED)
                .map(stage -> stage.name().label() + " " + stage.state().name().toLowerCase(Locale.ROOT)
                        + (stage.attempts() > 1 ? ", attempt " + stage.attempts() : "")
                        + (stage.progress() == null ? "" : ": " + TextTable.oneLine(stage.progress())))
                .findFirst()
                .orElse(job.state().name().toLowerCase(Locale.ROOT));
    }
}
