package dev.millrace.model.stage;

import dev.millrace.model.failure.Failure;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** Runs a stage's tasks side by side. */
public final class Parallel {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(daemons("task"));

    public interface Task<I, O> {
        O run(I item) throws Exception;
    }

    private Parallel() {}

    /** Makes threads that don't keep the JVM alive. */
    public static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, "millrace-" + name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /**
     * Gives the results in the items' order, using the calling thread and up to {@code threads - 1} more. After a
     * failure no task starts; it is thrown once the running ones have ended, so none outlives the call.
     */
    public static <I, O> List<O> map(List<I> items, int threads, Task<I, O> task) {
        AtomicReferenceArray<O> results = new AtomicReferenceArray<>(items.size());
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Set<Thread> busy = new HashSet<>();
        Runnable lane = () -> {
            for (int index = next.getAndIncrement();
                    index < items.size() && failure.get() == null;
                    index = next.getAndIncrement()) {
                try {
                    results.set(index, task.run(items.get(index)));
                } catch (Exception | Error e) {
                    failure.compareAndSet(null, e);
                    synchronized (busy) {
                        busy.stream()
                                .filter(thread -> thread != Thread.currentThread())
                                .forEach(Thread::interrupt);
                    }
                }
            }
        };
        List<CompletableFuture<Void>> others = IntStream.range(1, Math.min(threads, items.size()))
                .mapToObj(number -> CompletableFuture.runAsync(() -> runInterruptibly(lane, busy), THREADS))
                .toList();
        lane.run();
        others.forEach(CompletableFuture::join);
        Throwable thrown = failure.get();
        if (thrown != null) {
            throw thrown instanceof RuntimeException unchecked ? unchecked : Failure.of(thrown);
        }
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    private static void runInterruptibly(Runnable lane, Set<Thread> busy) {
        synchronized (busy) {
            busy.add(Thread.currentThread());
        }
        try {
            lane.run();
        } finally {
            synchronized (busy) {
                busy.remove(Thread.currentThread());
            }
        }
    }
}
