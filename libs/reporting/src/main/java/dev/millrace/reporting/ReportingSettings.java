package dev.millrace.reporting;

import io.smallrye.config.ConfigMapping;

@ConfigMapping(prefix = "millrace.reporting")
public interface ReportingSettings {
    String url();

    String user();

    String password();
}
