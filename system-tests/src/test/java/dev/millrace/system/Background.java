package dev.millrace.system;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Repeats tasks on threads of their own until it is closed. Closing throws what any of them threw. */
final class Background implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> loops = new ArrayList<>();
    private volatile boolean closed;

    interface Task {
        void run() throws Exception;
    }

    void repeat(Duration pause, Task task) {
        loops.add(threads.submit(() -> {
            while (!closed) {
                task.run();
                Thread.sleep(pause.toMillis());
            }
            return null;
        }));
    }

    @Override
    public void close() throws ExecutionException, InterruptedException {
        closed = true;
        threads.shutdown();
        for (Future<?> loop : loops) {
            loop.get();
        }
    }
}
