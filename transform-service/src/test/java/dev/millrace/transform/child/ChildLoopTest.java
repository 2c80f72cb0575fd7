package dev.millrace.transform.child;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.transform.duckdb.DuckSession;
import dev.millrace.transform.limit.QueryLimits;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildLoopTest {
    @Test
    void aChildEndsWithItsWorkerEvenInMidQuery(@TempDir Path home) throws IOException {
        Process child = DuckSession.PROGRAM.start(
                new ChildFolder(home), new QueryLimits(Duration.ofHours(1), 64L << 20, 1L << 20));
        try {
            DataInputStream replies = new DataInputStream(child.getInputStream());
            assertThat(Wire.read(replies).get(0)).startsWith(Outcome.DONE.name());

            try (DataOutputStream requests = new DataOutputStream(child.getOutputStream())) {
                Wire.write(requests, List.of(List.of("SELECT sum(hash(x)) FROM range(1000000000000) r(x)")));
            }

            assertThat(child.onExit()).succeedsWithin(Duration.ofSeconds(5));
        } finally {
            child.destroyForcibly();
        }
    }
}
