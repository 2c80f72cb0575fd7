package dev.millrace.model.job;

import com.fasterxml.jackson.databind.annotation.EnumNaming;
import dev.millrace.model.json.Capitals;

@EnumNaming(Capitals.class)
public enum StageState {
    PENDING,
    QUEUED,
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED,
    SKIPPED
}
