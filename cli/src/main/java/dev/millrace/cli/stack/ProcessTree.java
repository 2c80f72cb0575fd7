package dev.millrace.cli.stack;

import dev.millrace.cli.CliError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** The running processes of a stack, in layers that stop in the reverse order of their start. */
final class ProcessTree implements AutoCloseable {
    private static final Duration GRACE = Duration.ofSeconds(30);

    private final DataFolder data;
    private final Consumer<String> notices;
    private final Deque<List<Supervisor>> layers = new ArrayDeque<>();
    private List<Supervisor> starting = new ArrayList<>();
    private boolean closed;

    ProcessTree(DataFolder data, Consumer<String> notices) {
        this.data = data;
        this.notices = notices;
        layers.push(starting);
    }

    synchronized void start(Program program) throws IOException {
        if (closed) {
            throw new Failure(CliError.START_FAILED, "The stack was stopped while it was starting.");
        }
        starting.add(Supervisor.start(program, data, notices));
    }

    /** What is started from now on may rely on the earlier processes until it has stopped. */
    synchronized void beginLayer() {
        starting = new ArrayList<>();
        layers.push(starting);
    }

    /** Only the thread that starts processes calls this. */
    void awaitReady() throws IOException, InterruptedException {
        Supervisor.awaitReady(layers.stream().flatMap(List::stream).toList());
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            for (List<Supervisor> layer : layers) {
                Instant deadline = Instant.now().plus(GRACE);
                layer.forEach(Supervisor::stop);
                for (Supervisor supervisor : layer) {
                    supervisor.awaitStop(deadline);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
