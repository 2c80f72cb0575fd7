package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.testing.Processes;
import dev.millrace.testing.TestPgBouncer;
import dev.millrace.testing.TestPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControlPoolerTest {
    @Test
    void configServiceRefusesAPoolerInTransactionModeBeforeItChangesAnything(@TempDir Path folder) throws Exception {
        assumeTrue(TestPgBouncer.isExpected(), TestPgBouncer.MISSING);
        TestPostgres database = TestPostgres.newDatabase();
        Path log = folder.resolve("log");
        try (TestPgBouncer pooler = TestPgBouncer.start(database.url(), "postgres", "pool_mode = transaction")) {
            ProcessBuilder command = new ProcessBuilder(
                    ProcessHandle.current().info().command().orElseThrow(),
                    "-XX:TieredStopAtLevel=1",
                    "-jar",
                    Processes.projectRoot()
                            .resolve("config-service/target/quarkus-app/quarkus-run.jar")
                            .toString());
            Map<String, String> settings = command.environment();
            for (String name : List.of("MILLRACE_CONTROL", "MILLRACE_REPORTING")) {
                settings.putAll(Map.of(
                        name + "_URL", pooler.url(), name + "_USER", "postgres", name + "_PASSWORD", "test-password"));
            }
            String nowhere = "127.0.0.1:" + Processes.freePort();
            settings.putAll(Map.of(
                    "KAFKA_BOOTSTRAP_SERVERS",
                    nowhere,
                    "MILLRACE_LOOKUP_URL",
                    "http://" + nowhere,
                    "MILLRACE_ADMIN_TOKEN",
                    UUID.randomUUID().toString(),
                    "MILLRACE_KEYS",
                    Base64.getEncoder().encodeToString(new byte[32]),
                    "MILLRACE_STORE_FOLDER",
                    folder.resolve("store").toString(),
                    "QUARKUS_HTTP_HOST",
                    "127.0.0.1",
                    "QUARKUS_HTTP_PORT",
                    "0"));
            Process service = command.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                assertThat(service.waitFor(2, TimeUnit.MINUTES))
                        .as("the service ends")
                        .isTrue();
            } finally {
                service.destroyForcibly();
            }
        }

        assertThat(Files.readString(log)).contains("set pool_mode to session");
        assertThat(database.column("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
                .isEmpty();
    }
}
