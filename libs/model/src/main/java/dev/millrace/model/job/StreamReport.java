package dev.millrace.model.job;

/**
 * The streams that a query read as one of its {@code inputs}.
 *
 * @param jobId of the job that left the newest of them
 */
public record StreamReport(String as, String subscription, String dataset, String jobId, int count) {}
