package dev.millrace.config.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.Stage;
import dev.millrace.model.json.Json;
import java.util.Optional;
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

    @Test
    void abridgingEmptiesTheLargestPartFirstAndKeepsEveryField() {
        String body = """
                {"id":"j1","parameters":{"p":"1"},"steps":[{"sql":"SELECT 1, 2, 3"}],"files":[]}""";

        Optional<String> once = CompletionEvent.abridged(body);
        Optional<String> twice = once.flatMap(CompletionEvent::abridged);

        assertThat(once).contains("""
                {"id":"j1","parameters":{"p":"1"},"steps":[],"files":[],"abridged":["steps"]}""");
        assertThat(twice).contains("""
                {"id":"j1","parameters":{},"steps":[],"files":[],"abridged":["steps","parameters"]}""");
        assertThat(twice.flatMap(CompletionEvent::abridged)).isEmpty();
    }
}
