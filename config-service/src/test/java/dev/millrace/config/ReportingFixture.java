package dev.millrace.config;

import dev.millrace.reporting.Reporting;
import dev.millrace.testing.TestReporting;

/** One reporting database for this module's tests. A table that a test stores needs a name that no other test uses. */
public final class ReportingFixture {
    public static final TestReporting DATABASE = TestReporting.create();
    public static final Reporting REPORTING = Reporting.open(DATABASE.url(), DATABASE.user(), DATABASE.password());

    private ReportingFixture() {}
}
