package dev.millrace.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.CliError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Keeps one program running: it is started again whenever it dies or says that it is stuck, however often that fails. */
final class Supervisor {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
    private static final Duration CHECK_PERIOD = Duration.ofSeconds(2);
    private static final int LOG_LINES_SHOWN = 15;

    private final Program program;
    private final DataFolder data;
    private final Consumer<String> notices;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Thread keeper = new Thread(this::keepRunning);
    private final Thread checker = new Thread(this::keepChecking);
    private volatile ChildProcess child;
    private volatile boolean hasDied;

    private Supervisor(Program program, DataFolder data, Consumer<String> notices) throws IOException {
        this.program = program;
        this.data = data;
        this.notices = notices;
        child = new ChildProcess(program, data);
        notePid();
    }

    static Supervisor start(Program program, DataFolder data, Consumer<String> notices) throws IOException {
        Supervisor supervisor = new Supervisor(program, data, notices);
        supervisor.keeper.setDaemon(true);
        supervisor.keeper.start();
        supervisor.checker.setDaemon(true);
        supervisor.checker.start();
        return supervisor;
    }

    /** Waits until all are ready, and fails as soon as one has died. */
    static void awaitReady(List<Supervisor> supervisors) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        for (Supervisor supervisor : supervisors) {
            while (!supervisor.program.ready().getAsBoolean()) {
                for (Supervisor each : supervisors) {
                    if (each.hasDied) {
                        throw each.startFailure("stopped while it was starting");
                    }
                }
                if (System.nanoTime() > deadline) {
                    throw supervisor.startFailure("was not ready after %d minutes".formatted(START_LIMIT.toMinutes()));
                }
                Thread.sleep(100);
            }
        }
    }

    synchronized void stop() {
        stopped.countDown();
        child.askToStop();
    }

    /** Kills the program if it has not stopped by the deadline. */
    void awaitStop(Instant deadline) throws InterruptedException {
        keeper.join(Math.max(1, Duration.between(Instant.now(), deadline).toMillis()));
        child.kill();
        keeper.join();
    }

    private void keepRunning() {
        Duration pause = SHORTEST_PAUSE;
        try {
            while (true) {
                long started = System.nanoTime();
                int status = child.awaitExit();
                hasDied = true;
                notePid();
                boolean diedYoung = System.nanoTime() - started < LONGEST_PAUSE.toNanos();
                pause = diedYoung ? Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE)) : SHORTEST_PAUSE;
                if (stopped.await(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                    return;
                }
                restart(status);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** If it fails, the child that has ended stays in place, and the next round tries again. */
    private synchronized void restart(int status) {
        if (stopped.getCount() == 0) {
            return;
        }
        notices.accept("%s ended with status %d and is starting again; see %s"
                .formatted(program.name(), status, data.log(program.name())));
        try {
            child = new ChildProcess(program, data);
            notePid();
        } catch (IOException e) {
            notices.accept("%s could not be started, and will be tried again: %s".formatted(program.name(), e));
        }
    }

    /** It must say so twice, since a machine that wakes from sleep has not made progress either. */
    private void keepChecking() {
        try {
            int complaints = 0;
            while (!stopped.await(CHECK_PERIOD.toMillis(), TimeUnit.MILLISECONDS)) {
                if (!Files.exists(data.pid(program.name()))) {
                    notePid();
                }
                ChildProcess asked = child;
                complaints = program.stuck().getAsBoolean() ? complaints + 1 : 0;
                if (complaints == 2 && stopped.getCount() > 0) {
                    notices.accept("%s has stopped making progress, and is killed".formatted(program.name()));
                    asked.kill();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The pid file is a convenience. On a full disk the program runs without it, until a later check can write it. */
    private synchronized void notePid() {
        try {
            Files.deleteIfExists(data.pid(program.name()));
            if (child.isAlive()) {
                DataFolder.writePrivate(data.pid(program.name()), child.pid() + "\n");
            }
        } catch (IOException noRoom) {
            return;
        }
    }

    private Failure startFailure(String what) throws IOException {
        Path log = data.log(program.name());
        List<String> lines = (Files.exists(log) ? new String(Files.readAllBytes(log), UTF_8) : "")
                .lines()
                .filter(line -> !line.isBlank() && !line.matches("\\s+(at |\\.\\.\\. ).*"))
                .toList();
        List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
        return new Failure(
                CliError.START_FAILED,
                "%s %s. The end of %s:\n%s".formatted(program.name(), what, log, String.join("\n", last)));
    }
}
