package dev.millrace.config.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Json;
import org.junit.jupiter.api.Test;

class CompletionEventTest {
    @Test
    void itKeepsTheCodeAndTheCountsButNoTextThatMayQuoteARow() {
        Job job = Json.PUBLIC.read("""
                {"id": "j1", "subscription": "s", "state": "FAILED",
                 "stages": [{"name": "transform", "state": "FAILED", "attempts": 1, "progress": "At ada@example.org"}],
                 "extracts": [{"dataset": "people", "rows": 7, "bytes": 70, "notes": ["Skipped ada@example.org"]}],
                 "error": {"stage": "transform", "code": "NOT_A_NUMBER", "message": "ada@example.org is no number"}}
                """, Job.class);

        String body = CompletionEvent.body(job);

        assertThat(body).doesNotContain("ada@").contains("\"rows\":7");
        assertThat(Json.PUBLIC.read(body, Job.class).error())
                .isEqualTo(new JobError(
                        Stage.TRANSFORM,
                        "NOT_A_NUMBER",
                        "The message may quote rows, so an operator reads it with: millrace jobs j1"));
    }
}
