package dev.millrace.model.job;

/** A lookup, custom or reporting table that a job wrote. */
public record TableReport(String name, long rows) {}
