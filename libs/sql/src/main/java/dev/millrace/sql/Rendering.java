package dev.millrace.sql;

import java.util.NavigableMap;
import java.util.Objects;

/**
 * SQL as it is sent to an engine.
 *
 * @param origins where each token starts here, and where it started in the user's text
 */
public record Rendering(String text, NavigableMap<Integer, Integer> origins) {
    /** Where the token at or before the offset is in the user's text. */
    public int origin(int offset) {
        return Objects.requireNonNull(origins.floorEntry(Math.max(offset, 0))).getValue();
    }
}
