package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a database of its own. */
abstract class SourceTest {
    @TempDir
    Path folder;

    Database database;
    Jobs jobs;

    abstract Database newDatabase();

    @BeforeEach
    void connect() {
        jobs = new Jobs(folder);
        database = newDatabase();
        jobs.define(database.definition());
    }

    @AfterEach
    void disconnect() {
        jobs.close();
    }

    static void assertFails(ErrorCode code, Runnable job, String... messageParts) {
        Failure failure = catchThrowableOfType(Failure.class, job::run);
        assertThat(failure).as("the job's failure").hasMessageContainingAll(messageParts);
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
    }
}
