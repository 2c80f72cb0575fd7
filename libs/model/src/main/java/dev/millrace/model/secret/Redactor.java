package dev.millrace.model.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Plan;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes secrets out of text that an engine or an outside system wrote, also as SQL, a URL or a quoted name would spell
 * them. Short secrets turn up by chance, and stars in a text that the reader can guess, such as {@code ***word}, would
 * give them away. So stars never stand for a part of a word, unless the secret is too long for chance. Nor
 * may a piece of that length stay, since an error often quotes only the start of a value.
 */
public final class Redactor {
    private static final int TOO_LONG_FOR_CHANCE = 12;
    private static final String LETTER = "[\\p{L}\\p{N}_]";

    /** A word also starts after an escape, as in {@code %3A} and {@code \n}. */
    private static final String WORD_START = "(?:(?<!" + LETTER + ")|(?<=%\\p{XDigit}{2}|\\\\[nrt]))";

    private static final String WORD_END = "(?!" + LETTER + ")";
    private static final Pattern HEADER_SCHEME = Pattern.compile("(?i)^(Basic|Bearer|Token) +");

    private final List<Rule> rules;

    /** Every piece of a secret that is just too long for chance. */
    private final Set<String> pieces;

    private record Rule(String secret, Pattern pattern) {}

    /** A piece that the definitions hold too, such as a host's name, stays: stars would show that it is in a secret. */
    private Redactor(Stream<Rule> unsorted, Object definitions) {
        rules = unsorted.sorted(Comparator.comparingInt(rule -> -rule.secret().length()))
                .toList();
        pieces = rules.stream().map(Rule::secret).flatMap(Redactor::pieces).collect(toCollection(HashSet::new));
        if (!pieces.isEmpty()) {
            texts(Json.PUBLIC.tree(definitions)).flatMap(Redactor::pieces).forEach(pieces::remove);
        }
    }

    /** Knows the passwords of the plan's connections, and its encrypted parameters. */
    public static Redactor of(Plan plan) {
        List<Object> parameters = List.of(plan.subscription(), plan.queries(), plan.secretOverrides());
        return new Redactor(Stream.concat(passwords(plan.connections(), plan), values(parameters)), plan);
    }

    /** Knows every secret anywhere inside {@code holder}, each as a password. */
    public static Redactor of(Object holder) {
        return new Redactor(passwords(holder, holder), holder);
    }

    /** Short secrets go last, since one may lie within a longer one. */
    public String clean(String text) {
        return hide(hidePieces(hide(text, Redactor::isLong)), secret -> !isLong(secret));
    }

    private String hide(String text, Predicate<String> chosen) {
        String cleaned = text;
        for (Rule rule : rules) {
            if (chosen.test(rule.secret())) {
                cleaned = rule.pattern().matcher(cleaned).replaceAll("***");
            }
        }
        return cleaned;
    }

    private String hidePieces(String text) {
        StringBuilder cleaned = new StringBuilder();
        int end = 0;
        for (int at = 0; !pieces.isEmpty() && at + TOO_LONG_FOR_CHANCE <= text.length(); at++) {
            if (pieces.contains(text.substring(at, at + TOO_LONG_FOR_CHANCE))) {
                if (at >= end) {
                    cleaned.append(text, end, at).append("***");
                }
                end = at + TOO_LONG_FOR_CHANCE;
            }
        }
        return cleaned.append(text, end, text.length()).toString();
    }

    private static Stream<String> pieces(String text) {
        return IntStream.rangeClosed(0, text.length() - TOO_LONG_FOR_CHANCE)
                .mapToObj(at -> text.substring(at, at + TOO_LONG_FOR_CHANCE));
    }

    /**
     * A server repeats a password as a word of its own. One that is also a word of the definitions, as the user's name
     * may be, is left alone: that word is no secret until stars show that it is one.
     */
    private static Stream<Rule> passwords(Object holder, Object definitions) {
        List<String> known = texts(Json.PUBLIC.tree(definitions)).toList();
        return rules(holder, WORD_START, WORD_END)
                .filter(rule -> isLong(rule.secret())
                        || known.stream().noneMatch(rule.pattern().asPredicate()));
    }

    /** A query may join a parameter to other text, so the whole word that holds it goes. */
    private static Stream<Rule> values(Object holder) {
        return rules(holder, "(?:(?<!%1$s)%1$s*)?".formatted(LETTER), LETTER + "*");
    }

    /** @param before and {@code after} are what must match around a short secret */
    private static Stream<Rule> rules(Object holder, String before, String after) {
        return spellings(holder).map(secret -> {
            String itself = Pattern.quote(secret);
            return new Rule(secret, Pattern.compile(isLong(secret) ? itself : before + itself + after));
        });
    }

    private static boolean isLong(String secret) {
        return secret.length() >= TOO_LONG_FOR_CHANCE;
    }

    private static Stream<String> spellings(Object holder) {
        return Json.secretsIn(holder).stream()
                .filter(Secret::isReadable)
                .map(Secret::reveal)
                .flatMap(secret ->
                        Stream.of(secret, HEADER_SCHEME.matcher(secret).replaceFirst("")))
                .filter(secret -> !secret.isBlank())
                .flatMap(secret -> Stream.of(secret, secret.replace("\\", "\\\\")))
                .flatMap(secret -> Stream.of(
                        secret,
                        secret.replace("'", "''"),
                        secret.replace("\"", "\"\""),
                        URLEncoder.encode(secret, UTF_8),
                        URLEncoder.encode(secret, UTF_8).replace("+", "%20")))
                .distinct();
    }

    private static Stream<String> texts(JsonNode node) {
        return node.isTextual()
                ? Stream.of(node.textValue())
                : node.valueStream().flatMap(Redactor::texts);
    }
}
