package dev.millrace.sql;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A token, or brackets with what is between them. */
public sealed interface Node permits Token, Group {
    /** The offset of the first character in the source text. */
    int start();

    /** The offset after the last character. */
    int end();

    /** Whether this is the given symbol, or the given lower-case keyword in any letter case. */
    boolean is(String keywordOrSymbol);

    boolean isAny(Set<String> keywordsOrSymbols);

    /** The identifier as spelled, without its quotes; null for anything but a word or a quoted name. */
    @Nullable
    String name();
}
