package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.testing.TestSftp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CancelledUploadTest extends SystemTest {
    @Test
    void aSlowSftpServerIsLeftWithNoPart(@TempDir Path served) throws IOException {
        try (TestSftp server = new TestSftp(served, true)) {
            // A login then outlasts a heartbeat.
            server.slowDown(Duration.ofMillis(1500));
            upload(name + ".csv", "id\n" + "123456789\n".repeat(200_000));
            apply(server.definition(name));
            apply("""
                    kind: Subscription
                    name: ${NAME}
                    extract: [{file: ${NAME}.csv, connection: files, as: input}]
                    publish: {to: [{connection: ${NAME}, path: .}]}
                    """);
            Job job = start(name);
            eventually().until(() -> served.toFile().list().length > 0);

            millrace("cancel", job.id()).succeeded();

            ended(job, JobState.CANCELLED);
            eventually().untilAsserted(() -> assertThat(served).isEmptyDirectory());
        }
    }
}
