package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.extract.database.SourceError;
import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.stage.Parallel;
import dev.millrace.testing.TestRelay;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Its cases take the watch's real time, so they run side by side. */
class SilentSourceTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    @Test
    void aSilentConnectionIsAnOutageAndALongQueryIsNot() throws Exception {
        List<CompletableFuture<List<String>>> slow =
                List.of(read(postgres(22).definition()), read(mysql(22).definition()));
        Database postgres = postgres(4);
        Database mysql = mysql(4);
        try (TestRelay toPostgres = relayTo(postgres);
                TestRelay toMysql = relayTo(mysql)) {
            for (var reading : List.of(silenced(postgres, toPostgres), silenced(mysql, toMysql))) {
                assertThat(reading)
                        .failsWithin(PATIENCE)
                        .withThrowableThat()
                        .havingCause()
                        .hasFieldOrPropertyWithValue("code", SourceError.SOURCE_UNAVAILABLE);
            }
        }
        slow.forEach(reading -> assertThat(reading).succeedsWithin(PATIENCE).isEqualTo(List.of("1")));
    }

    private CompletableFuture<List<String>> silenced(Database database, TestRelay relay) {
        String url = database.definition().url().replace(":" + port(database), ":" + relay.port());

        CompletableFuture<List<String>> reading = read(database.with("url", url));
        await().until(database::isSleeping);
        relay.silence();
        return reading;
    }

    private CompletableFuture<List<String>> read(DatabaseConnection source) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (Jobs jobs = new Jobs(folder.resolve(UUID.randomUUID().toString()))) {
                        jobs.define(source);
                        return jobs.table("as: t").lines("t");
                    }
                },
                task -> Parallel.daemons("reader").newThread(task).start());
    }

    private static Database postgres(int seconds) {
        return Database.postgres().execute("CREATE VIEW t AS SELECT 1 AS a FROM pg_sleep(%d)".formatted(seconds));
    }

    private static Database mysql(int seconds) {
        return Database.mariaDb().execute("CREATE VIEW t AS SELECT 1 + sleep(%d) AS a".formatted(seconds));
    }

    private static TestRelay relayTo(Database database) throws IOException {
        return new TestRelay(port(database));
    }

    private static int port(Database database) {
        return URI.create(database.definition().url().substring("jdbc:".length()))
                .getPort();
    }
}
