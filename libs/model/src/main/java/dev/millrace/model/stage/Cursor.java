package dev.millrace.model.stage;

import dev.millrace.model.dataset.Dataset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far an extract has got.
 *
 * @param value what users see and set; one that a user has set has nothing else
 * @param fingerprint of what the extract selected, so that a change to it is noticed
 * @param delivered the rows or files that must not be delivered again
 * @param overlap what the next delta of a table reads again
 */
public record Cursor(
        @Nullable String value,
        @Nullable String fingerprint,
        @Nullable Dataset delivered,
        @Nullable Overlap overlap) {

    public Cursor(@Nullable String value, @Nullable String fingerprint, @Nullable Dataset delivered) {
        this(value, fingerprint, delivered, null);
    }

    public static Cursor setByUser(String value) {
        return new Cursor(value, null, null);
    }

    /** The stored data that must stay for as long as this cursor does. */
    public List<Dataset> datasets() {
        return Stream.ofNullable(delivered).toList();
    }
}
