package dev.millrace.model.job;

import java.util.List;

/** A published file. Each location is {@code connection:path}. */
public record FileReport(String name, long rows, long bytes, String sha256, List<String> locations) {}
