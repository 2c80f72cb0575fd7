package dev.millrace.model.subscription;

import dev.millrace.model.job.JobState;

/** Which endings of a job a trigger or a notification is for. */
public enum Outcome {
    SUCCEEDED,
    FAILED,
    CANCELLED,
    ANY;

    public boolean matches(JobState ending) {
        return this == ANY || name().equals(ending.name());
    }
}
