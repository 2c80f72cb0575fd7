package dev.millrace.sql;

import java.util.HashMap;
import java.util.Map;

/** What is written in the place of certain tokens, or around them. */
final class Respellings {
    private final Map<Token, String> replacements = new HashMap<>();
    private final Map<Token, String> prefixes = new HashMap<>();
    private final Map<Token, String> suffixes = new HashMap<>();

    void replace(Token token, String text) {
        replacements.put(token, text);
    }

    void putBefore(Token token, String text) {
        prefixes.merge(token, text, (inner, outer) -> outer + inner);
    }

    void putAfter(Token token, String text) {
        suffixes.merge(token, text, String::concat);
    }

    /** @param plain how the token is written otherwise */
    String spell(Token token, String plain) {
        return prefixes.getOrDefault(token, "")
                + replacements.getOrDefault(token, plain)
                + suffixes.getOrDefault(token, "");
    }
}
