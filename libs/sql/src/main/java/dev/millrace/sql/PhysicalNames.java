package dev.millrace.sql;

import dev.millrace.model.failure.Failure;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/**
 * The names under which tables and columns exist in an engine: in lower case, so that any spelling finds them, and
 * short enough for PostgreSQL.
 */
public final class PhysicalNames {
    private static final int MAX_BYTES = 63;
    private static final int PREFIX_BYTES = 40;
    private static final int HASH_DIGITS = 20;

    private PhysicalNames() {}

    public static String of(String name) {
        String folded = fold(name);
        if (!isTooLong(folded)) {
            return folded;
        }
        CharBuffer characters = CharBuffer.wrap(folded);
        StandardCharsets.UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(PREFIX_BYTES), true);
        String hash = UUID.nameUUIDFromBytes(folded.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "");
        return folded.substring(0, characters.position()) + "_" + hash.substring(0, HASH_DIGITS);
    }

    /** Fails if SQL could not tell two of the columns apart. */
    public static List<String> ofColumns(List<String> columns) {
        Headers.firstRepeated(columns).ifPresent(column -> {
            throw new Failure(
                    SqlError.DUPLICATE_COLUMN,
                    "An input has the column '%s' twice, letter case aside; rename one or leave it out"
                            .formatted(column));
        });
        return columns.stream().map(PhysicalNames::of).toList();
    }

    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    static boolean isTooLong(String name) {
        return name.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES;
    }
}
