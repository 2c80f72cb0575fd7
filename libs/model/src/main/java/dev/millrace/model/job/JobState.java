package dev.millrace.model.job;

import com.fasterxml.jackson.databind.annotation.EnumNaming;
import dev.millrace.model.json.Capitals;

@EnumNaming(Capitals.class)
public enum JobState {
    QUEUED,
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED;

    public boolean ended() {
        return this != QUEUED && this != RUNNING;
    }
}
