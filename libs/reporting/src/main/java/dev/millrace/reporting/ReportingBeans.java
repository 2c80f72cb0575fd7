package dev.millrace.reporting;

import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

@Singleton
class ReportingBeans {
    @Produces
    @Singleton
    Reporting reporting(ReportingSettings settings) {
        return Reporting.open(settings.url(), settings.user(), settings.password());
    }

    void close(@Disposes Reporting reporting) {
        reporting.close();
    }
}
