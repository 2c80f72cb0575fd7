package dev.millrace.model.dataset;

/** One stored object of whole rows. */
public record Part(String key, long rows, long bytes, long crc32c) {}
