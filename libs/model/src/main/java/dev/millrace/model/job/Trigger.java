package dev.millrace.model.job;

import dev.millrace.model.stage.JobContext;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What started a job.
 *
 * @param asOf for a job that follows another, the moment that the other's relative dates counted from
 */
public record Trigger(
        Type type,
        @Nullable Instant scheduledFor,
        @Nullable ZoneId timeZone,
        @Nullable String jobId,
        @Nullable String by,
        @Nullable Instant asOf) {
    public enum Type {
        MANUAL,
        SCHEDULE,
        CHANGE,
        JOB
    }

    public static Trigger manual(String by) {
        return new Trigger(Type.MANUAL, null, null, null, by, null);
    }

    public static Trigger schedule(Instant slot, ZoneId timeZone) {
        return new Trigger(Type.SCHEDULE, slot, timeZone, null, null, null);
    }

    public static Trigger change(String by) {
        return new Trigger(Type.CHANGE, null, null, null, by, null);
    }

    public static Trigger after(JobContext leader) {
        return new Trigger(Type.JOB, null, leader.trigger().timeZone(), leader.id(), null, leader.asOf());
    }
}
