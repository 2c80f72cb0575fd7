package dev.millrace.model.stage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The oldest and the newest rows that a number cursor has passed. If other rows come to bear their numbers, the numbers
 * have started again.
 *
 * @param rows all that lie outside the gap
 * @param distinctive whether the marks tell most of the rows apart
 */
public record Landmarks(
        List<Row> rows,
        @Nullable Gap gap,
        boolean distinctive,
        @Nullable Storage storage) {

    /** @param marks short hashes of its values in the columns that vary most */
    public record Row(String number, List<Integer> marks) {}

    /** The numbers of which nothing is noted, with both ends. */
    public record Gap(String from, String to) {}

    /** Names the files in which the source keeps the rows and the counter. */
    public record Storage(String tables, String sequences) {
        /** Each of the two is also rewritten for other reasons, by itself. */
        public boolean replaces(Storage earlier) {
            return !tables.equals(earlier.tables) && !sequences.equals(earlier.sequences);
        }
    }
}
