package dev.millrace.extract.delta;

import dev.millrace.extract.database.SourceColumn;
import dev.millrace.model.dataset.Column;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What tells one version of a row from another.
 *
 * @param fingerprint of all that decides which rows and values are delivered, but for columns that the table gains
 * @param columns those that are delivered
 * @param key tells rows apart that agree in all of those
 * @param optedOut the condition of the masked rows, since opting out makes a new version; null if none are masked
 */
public record Versions(
        CursorColumn cursor,
        @Nullable Duration lookBack,
        String fingerprint,
        List<Column> columns,
        List<SourceColumn> key,
        @Nullable String optedOut) {

    /** What is read after the delivered columns: the key, and last the cursor value. */
    List<SourceColumn> extra() {
        return Stream.concat(key.stream(), Stream.of(cursor.column())).toList();
    }
}
