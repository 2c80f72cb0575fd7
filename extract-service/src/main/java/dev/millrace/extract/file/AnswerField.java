package dev.millrace.extract.file;

import java.util.Locale;
import java.util.Set;

/**
 * What an HTTP answer says beside its rows, under a JSON key or in a header.
 *
 * @param word what the key means, in lower-case letters alone
 * @param value as text; for a list or an object, its bracket, or nothing if it is empty
 */
record AnswerField(String key, String word, String value) {
    private static final Set<String> NOTHING = Set.of("", "null", "false", "0");

    AnswerField {
        word = word.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }

    boolean isSet() {
        return !NOTHING.contains(value);
    }

    boolean exceeds(long number) {
        return value.matches("\\d{1,18}") && Long.parseLong(value) > number;
    }
}
