package dev.millrace.sql;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** @param text exactly as in the source */
public record Token(Kind kind, String text, int start) implements Node {
    /** What lies before the first node of a list and after its last, so that looking around needs no bounds check. */
    static final Token NOTHING = new Token(Kind.SYMBOL, "", 0);

    public enum Kind {
        /** A keyword or an identifier. */
        WORD,
        /** A word that can't be a keyword, because it follows a dot or AS. */
        LABEL,
        QUOTED_NAME,
        STRING,
        /** A string in which a backslash escapes the next character. */
        ESCAPE_STRING,
        DOLLAR_STRING,
        NUMBER,
        PLACEHOLDER,
        SYMBOL
    }

    @Override
    public int end() {
        return start + text.length();
    }

    @Override
    public boolean is(String keywordOrSymbol) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && folded().equals(keywordOrSymbol);
    }

    @Override
    public boolean isAny(Set<String> keywordsOrSymbols) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && keywordsOrSymbols.contains(folded());
    }

    @Override
    public @Nullable String name() {
        return switch (kind) {
            case WORD, LABEL -> text;
            case QUOTED_NAME -> content();
            case STRING, ESCAPE_STRING, DOLLAR_STRING, NUMBER, PLACEHOLDER, SYMBOL -> null;
        };
    }

    public boolean isString() {
        return kind == Kind.STRING || kind == Kind.ESCAPE_STRING || kind == Kind.DOLLAR_STRING;
    }

    /** What is between the quotes of a string or a quoted name. Backslash escapes stay as they are. */
    public String content() {
        if (kind == Kind.DOLLAR_STRING) {
            int tag = text.indexOf('$', 1) + 1;
            return text.substring(tag, text.length() - tag);
        }
        String quote = quote();
        return text.substring(text.indexOf(quote) + 1, text.length() - 1).replace(quote + quote, quote);
    }

    String quote() {
        return text.substring(text.length() - 1);
    }

    private String folded() {
        return PhysicalNames.fold(text);
    }
}
