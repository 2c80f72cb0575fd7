package dev.millrace.worker;

import dev.millrace.model.job.Stage;
import dev.millrace.model.message.StageEvent;
import java.time.Clock;

/** The lines that an execution has logged and not yet sent. */
final class JobLog {
    private static final int MAX_LINE_CHARS = 16_000;
    private static final int MAX_CHARS = 4_000_000;

    private final Clock clock;
    private final Stage stage;
    private final StringBuilder unsent = new StringBuilder();
    private int chunks;
    private int chars;

    JobLog(Clock clock, Stage stage) {
        this.clock = clock;
        this.stage = stage;
    }

    synchronized void add(String line) {
        if (chars < MAX_CHARS) {
            String kept = line.length() > MAX_LINE_CHARS ? line.substring(0, MAX_LINE_CHARS) + " [cut]" : line;
            chars += kept.length();
            unsent.append(StageEvent.LogChunk.line(
                    clock.instant(),
                    stage.label(),
                    chars < MAX_CHARS ? kept : "The log is full; later lines are left out"));
        }
    }

    synchronized StageEvent.LogChunk take() {
        StageEvent.LogChunk chunk = new StageEvent.LogChunk(chunks++, unsent.toString());
        unsent.setLength(0);
        return chunk;
    }
}
