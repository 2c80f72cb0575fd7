package dev.millrace.reporting.sandbox;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Asks the server a question over and over, for a caller that must never wait for it. */
final class Poll<T> {
    private final T none;
    private final Executor background;
    private CompletableFuture<T> answer;

    Poll(T none, Executor background) {
        this.none = none;
        this.background = background;
        answer = CompletableFuture.completedFuture(none);
    }

    /** Gives an answer that has arrived, and asks for the next; {@code none} while the server has not answered. */
    synchronized T latest(Supplier<T> question) {
        if (!answer.isDone()) {
            return none;
        }
        T arrived = answer.join();
        answer = CompletableFuture.supplyAsync(question, background);
        return arrived;
    }
}
