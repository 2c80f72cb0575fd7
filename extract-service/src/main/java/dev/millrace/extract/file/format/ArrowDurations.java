package dev.millrace.extract.file.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the durations of pandas, Polars and Arrow. Parquet holds them as bare numbers, whose unit is told only by the
 * Arrow schema in the footer. That is a FlatBuffer: each table points to a list of where its fields lie.
 */
final class ArrowDurations {
    private static final int MESSAGE_HEADER = 2;
    private static final int SCHEMA_FIELDS = 1;
    private static final int FIELD_TYPE_ID = 2;
    private static final int FIELD_TYPE = 3;
    private static final int DURATION_UNIT = 0;
    private static final byte DURATION = 18;
    private static final int MILLISECONDS = 1;
    private static final long[] UNITS_A_SECOND = {1, 1_000, 1_000_000, 1_000_000_000};

    private final ByteBuffer bytes;

    private ArrowDurations(String base64) {
        bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** By the place of each column that is a duration, how many of its units make a second. */
    static Map<Integer, Long> of(Origin origin, ParquetFooter footer) {
        try {
            return footer.note("ARROW:schema")
                    .map(schema -> new ArrowDurations(schema).units())
                    .orElse(Map.of());
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw origin.damaged("Parquet", new IOException("its Arrow schema is broken", e));
        }
    }

    /** SQL that spells a count of units as PostgreSQL spells an interval. */
    static String text(String count, long unitsASecond) {
        return """
                CASE WHEN %1$s < 0 THEN '-' ELSE '' END
                || printf('%%02d:%%02d:%%02d', %2$s // 3600, %2$s // 60 %% 60, %2$s %% 60)
                || rtrim(rtrim(printf('.%%09d', abs(%1$s) %% %3$s * %4$s), '0'), '.')""".formatted(
                count, "(abs(%s) // %s)".formatted(count, unitsASecond), unitsASecond, 1_000_000_000 / unitsASecond);
    }

    private Map<Integer, Long> units() {
        // The message follows its length, and since Arrow 0.15 a marker before that.
        int message = follow(bytes.getInt(0) == -1 ? 8 : 4);
        int fields = follow(field(follow(field(message, MESSAGE_HEADER)), SCHEMA_FIELDS));
        Map<Integer, Long> units = new HashMap<>();
        for (int index = 0; index < bytes.getInt(fields); index++) {
            int column = follow(fields + Integer.BYTES * (index + 1));
            if (bytes.get(field(column, FIELD_TYPE_ID)) == DURATION) {
                int unit = field(follow(field(column, FIELD_TYPE)), DURATION_UNIT);
                units.put(index, UNITS_A_SECOND[unit < 0 ? MILLISECONDS : bytes.getShort(unit)]);
            }
        }
        return units;
    }

    private int follow(int pointer) {
        return pointer + bytes.getInt(pointer);
    }

    /** Where a table's field lies; -1 if it is left at its default. */
    private int field(int table, int id) {
        int list = table - bytes.getInt(table);
        int entry = Short.BYTES * (id + 2);
        int offset = entry < bytes.getShort(list) ? bytes.getShort(list + entry) : 0;
        return offset == 0 ? -1 : table + offset;
    }
}
