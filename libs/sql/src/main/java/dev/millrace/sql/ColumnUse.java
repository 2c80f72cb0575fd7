package dev.millrace.sql;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The columns that some SQL may read. It errs on the side of too many.
 *
 * @param names in lower case; they need not all be columns
 */
public record ColumnUse(boolean all, Set<String> names) {
    public static final ColumnUse ALL = new ColumnUse(true, Set.of());
    public static final ColumnUse NONE = new ColumnUse(false, Set.of());

    public ColumnUse {
        names = Set.copyOf(names);
    }

    public boolean includes(String column) {
        return all || names.contains(PhysicalNames.fold(column));
    }

    public ColumnUse and(ColumnUse other) {
        if (all || other.all) {
            return ALL;
        }
        return new ColumnUse(
                false, Stream.concat(names.stream(), other.names.stream()).collect(Collectors.toSet()));
    }
}
