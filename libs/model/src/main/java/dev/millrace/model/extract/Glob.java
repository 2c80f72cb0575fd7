package dev.millrace.model.extract;

import dev.millrace.model.connection.RelativePath;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A pattern of paths. {@code *} and {@code ?} stand for characters of one name, and {@code **} for any folders. A
 * backslash, which users can't write, makes the next character plain.
 */
public final class Glob {
    private static final Pattern TOKEN = Pattern.compile("\\*\\*/|\\*+|\\\\?.", Pattern.DOTALL);

    /** What other programs leave beside data: hidden and half-written files, Office's locks, manifests and markers. */
    private static final Pattern CLUTTER = Pattern.compile(String.join(
            "|",
            "(^|/)(\\.|~\\$|(__MACOSX|_temporary|_spark_metadata|_impala_insert_staging|_tmp\\.[^/]*)/)",
            "(^|/)(manifest\\.json|Thumbs\\.db|_SUCCESS|_(common_)?metadata|_(committed|started)_[^/]*)$",
            "(\\.(part|filepart|crc|_COPYING_)|_\\$folder\\$)$"));

    private final Pattern pattern;
    private final String plainStart;
    private final boolean literal;
    private final boolean deep;

    private Glob(List<String> tokens) {
        List<String> plain = tokens.stream()
                .takeWhile(token -> !token.startsWith("*") && !token.equals("?"))
                .toList();
        pattern = Pattern.compile(tokens.stream().map(Glob::regex).collect(Collectors.joining()));
        plainStart = plain.stream().map(Glob::unescaped).collect(Collectors.joining());
        literal = plain.size() == tokens.size();
        deep = tokens.stream().skip(plain.size()).anyMatch(token -> token.startsWith("**") || token.equals("/"));
    }

    /** Throws if the pattern could lead outside its connection. */
    public static Glob of(String text) {
        RelativePath.require(text.replaceAll("\\\\(.)", "$1"));
        String tidy = text.replaceAll("(?<=^|/)\\.?/", "");
        return new Glob(TOKEN.matcher(tidy).results().map(MatchResult::group).toList());
    }

    /** Makes a parameter's value match only itself. */
    public static String escape(String value) {
        return value.replaceAll("[*?\\\\]", "\\\\$0");
    }

    /** The only path that matches, if there is no wildcard. */
    public Optional<String> literal() {
        return literal ? Optional.of(plainStart) : Optional.empty();
    }

    /** The deepest folder that holds every match, with its slash; empty for the root. */
    public String folder() {
        return plainStart.substring(0, plainStart.lastIndexOf('/') + 1);
    }

    /** Whether a match may lie in a subfolder of {@link #folder()}. */
    public boolean isDeep() {
        return deep;
    }

    public boolean matches(String path) {
        return pattern.matcher(path).matches()
                && (literal
                        || !CLUTTER.matcher(path.substring(folder().length())).find());
    }

    private static String regex(String token) {
        return switch (token) {
            case "**/" -> "(?:.*/)?";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default -> token.startsWith("**") ? ".*" : Pattern.quote(unescaped(token));
        };
    }

    private static String unescaped(String token) {
        return token.startsWith("\\") ? token.substring(1) : token;
    }
}
