package dev.millrace.model.job;

import org.jspecify.annotations.Nullable;

/** How far an email or a webhook call has got. */
public record NotificationReport(
        String to, State state, int attempts, @Nullable String error) {
    public enum State {
        PENDING,
        SENT,
        FAILED
    }
}
