package dev.millrace.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.stage.Parallel;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of a program, which can't outlive this JVM.
 *
 * <p>A shell watches it and reads signal names from a pipe that this JVM holds. The system closes that pipe however the
 * JVM ends, by SIGKILL too, and the shell then ends the program and whatever that started.
 */
final class ChildProcess {
    private static final String WATCH = """
            while read -r signal; do kill -s "$signal" "$1"; done
            kill -s "$2" -- "-$1" || kill -s "$2" "$1"
            """;

    /** Keeps the terminal's Ctrl-C away, so that the stack can stop its processes in order. macOS has no setsid. */
    private static final String DETACH = """
            trap '' INT HUP; exec $(command -v setsid) "$@"
            """;

    /** How long output is waited for, which a process that left the group may hold open. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(1);

    private final Program program;
    private final Process process;
    private final Process watcher;
    private final Thread recorder;

    ChildProcess(Program program, DataFolder data) throws IOException {
        this.program = program;
        ProcessBuilder builder =
                detached(program.command()).directory(data.run().toFile());
        builder.environment().clear();
        builder.environment().putAll(program.environment());
        process = builder.start();
        recorder = Parallel.daemons("log")
                .newThread(() -> new RotatingLog(data.log(program.name())).record(process.getInputStream()));
        recorder.start();
        String pid = Long.toString(process.pid());
        try {
            watcher = detached(List.of("/bin/sh", "-c", WATCH, "millrace-watch", pid, program.abortSignal()))
                    .redirectOutput(Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    private static ProcessBuilder detached(List<String> command) {
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", DETACH, "millrace"));
        words.addAll(command);
        return new ProcessBuilder(words).redirectErrorStream(true);
    }

    long pid() {
        return process.pid();
    }

    /** Waits for the program to end, ends what it left behind, and gives its exit status. */
    int awaitExit() throws InterruptedException {
        int status = process.waitFor();
        try {
            watcher.getOutputStream().close();
        } catch (IOException watcherIsGone) {
            watcher.destroy();
        }
        watcher.waitFor();
        recorder.join(LAST_WORDS.toMillis());
        return status;
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void kill() {
        process.toHandle().destroyForcibly();
    }

    void askToStop() {
        try {
            watcher.getOutputStream().write((program.stopSignal() + "\n").getBytes(UTF_8));
            watcher.getOutputStream().flush();
        } catch (IOException watcherIsGone) {
            process.destroy();
        }
    }
}
