package dev.millrace.publish.format;

import java.util.regex.Pattern;

/** Recognises the values that a format can take as they are. Others, such as NaN and infinity, stay text. */
final class Spellings {
    private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?+(?:[eE][+-]?\\d{1,4})?+");
    private static final Pattern TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(?:\\.\\d++)?+(?:\\+00)?+");

    private Spellings() {}

    static boolean isBoolean(String value) {
        return value.equals("true") || value.equals("false");
    }

    static boolean isNumber(String value) {
        return NUMBER.matcher(value).matches();
    }

    static boolean isTimestamp(String value) {
        return TIMESTAMP.matcher(value).matches();
    }
}
