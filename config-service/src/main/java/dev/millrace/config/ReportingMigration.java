package dev.millrace.config;

import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.ReportingSettings;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;

/** Brings the reporting database up to date before any job runs. */
final class ReportingMigration {
    void migrate(@Observes @Priority(2) StartupEvent event, ReportingSettings settings, Reporting reporting)
            throws SQLException {
        // Flyway has connections of its own, which would not refuse a pooler.
        reporting.connectAlone().close();
        Flyway.configure()
                .dataSource(settings.url(), settings.user(), settings.password())
                .locations("db/reporting")
                .load()
                .migrate();
    }
}
