package dev.millrace.model.stage;

import java.time.Instant;

/** A source file to put away once the job has succeeded, with the size and time that it had when it was read. */
public record FileMove(String connection, String from, String to, long bytes, Instant modified) {}
