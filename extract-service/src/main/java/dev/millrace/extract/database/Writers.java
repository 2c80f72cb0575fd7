package dev.millrace.extract.database;

import dev.millrace.model.stage.Landmarks;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a login can see of those who write a table.
 *
 * @param open names each transaction, script or session that may yet show a row with a cursor value from before now
 * @param storage of a column that a sequence fills, where the source tells it
 */
public record Writers(Sight sight, Supplier<Set<String>> open, Landmarks.@Nullable Storage storage) {
    /** Among the open transactions, stands for all whose identity may change before they end. */
    public static final String UNNAMED = "unnamed";

    public enum Sight {
        ALL,
        SOME,
        /** Some, and the rows may show long after their commit, when a copy catches up. */
        COPY
    }
}
