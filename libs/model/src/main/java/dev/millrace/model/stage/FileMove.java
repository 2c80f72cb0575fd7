package dev.millrace.model.stage;

import java.time.Instant;

/**
 * A source file to put away once the job has succeeded, with the size and time that it had when it was read. A path may
 * hold an encrypted parameter, so none is stored as it is.
 *
 * @param from the digest of its path
 * @param to its new path as reports show it
 */
public record FileMove(String connection, String from, String to, long bytes, Instant modified) {}
