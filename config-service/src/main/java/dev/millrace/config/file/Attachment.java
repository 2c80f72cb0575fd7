package dev.millrace.config.file;

import jakarta.ws.rs.core.StreamingOutput;
import org.jspecify.annotations.Nullable;

/**
 * The body of a reply that {@link DownloadWriter} streams.
 *
 * @param bytes its length, if that is known beforehand
 * @param fromDatabase whether writing it holds a connection to the reporting database
 */
public record Attachment(StreamingOutput content, @Nullable Long bytes, boolean fromDatabase) {}
