package dev.millrace.extract.file.format;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges by its first values whether a column holds numbers. Codes of one length with leading zeros, such as 007, are none. */
final class Numerals {
    private static final int VALUES_JUDGED = 60;
    private static final Pattern NUMBER = Pattern.compile("-?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d{1,3})?");
    private static final Pattern PADDED = Pattern.compile("0\\d+");

    private int values;
    private int length;
    private boolean text;
    private boolean padded;
    private boolean uneven;

    void add(@Nullable String value) {
        if (text || values == VALUES_JUDGED || value == null || value.isEmpty()) {
            return;
        }
        text = !NUMBER.matcher(value).matches();
        padded |= PADDED.matcher(value).matches();
        uneven |= values > 0 && value.length() != length;
        length = value.length();
        values++;
    }

    /** Null if there was no value to judge by. */
    @Nullable
    Boolean verdict() {
        return values == 0 ? null : !text && (uneven || !padded);
    }
}
