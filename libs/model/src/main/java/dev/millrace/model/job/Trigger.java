package dev.millrace.model.job;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** What started a job. */
public record Trigger(
        Type type,
        @Nullable Instant scheduledFor,
        @Nullable ZoneId timeZone,
        @Nullable String jobId,
        @Nullable String by) {
    public enum Type {
        MANUAL,
        SCHEDULE,
        CHANGE,
        JOB
    }

    public static Trigger manual(String by) {
        return new Trigger(Type.MANUAL, null, null, null, by);
    }

    public static Trigger schedule(Instant slot, ZoneId timeZone) {
        return new Trigger(Type.SCHEDULE, slot, timeZone, null, null);
    }

    public static Trigger change(String by) {
        return new Trigger(Type.CHANGE, null, null, null, by);
    }

    public static Trigger after(String jobId) {
        return new Trigger(Type.JOB, null, null, jobId, null);
    }
}
