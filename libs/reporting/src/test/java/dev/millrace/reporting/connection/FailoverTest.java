package dev.millrace.reporting.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.reporting.Jdbc;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.ReportingError;
import dev.millrace.testing.TestPostgres;
import dev.millrace.testing.TestReporting;
import org.junit.jupiter.api.Test;

class FailoverTest {
    private final TestReporting server = TestReporting.create();

    @Test
    void sessionsFromAReadOnlySpellDoNotOutliveIt() {
        readOnly("on");
        try (Reporting reporting = Reporting.open(server.url(), server.user(), server.password())) {
            assertThatThrownBy(() -> write(reporting))
                    .hasFieldOrPropertyWithValue("code", ReportingError.REPORTING_UNAVAILABLE);
            assertThat(reporting.catalog().lastAdmission()).isZero();

            readOnly("off");

            await().ignoreExceptions().until(() -> write(reporting) == 0);
        }
    }

    @Test
    void aReadOnlyServerIsAnOutage() {
        readOnly("on");

        assertThatThrownBy(() -> server.database().execute("CREATE TABLE t ()"))
                .satisfies(thrown -> assertThat(Failure.of(thrown).code()).isEqualTo(CommonError.UNAVAILABLE));
    }

    private void readOnly(String value) {
        TestPostgres.newDatabase()
                .execute("ALTER DATABASE %s SET default_transaction_read_only = %s"
                        .formatted(server.database().name(), value));
    }

    private static long write(Reporting reporting) {
        return reporting.call(connection -> Jdbc.update(connection, "CREATE TABLE t ()"));
    }
}
