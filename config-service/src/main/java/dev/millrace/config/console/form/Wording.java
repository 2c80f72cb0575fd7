package dev.millrace.config.console.form;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a message that speaks of YAML keys into the words of the form. */
public final class Wording {
    private static final String KEY = "(?:[a-z]\\w*\\.)?([a-z]\\w*)";
    private static final Pattern YAML_EXAMPLE = Pattern.compile(", as in \\w+: [\\[{][^;]*[\\]}]");
    private static final Pattern SETTING =
            Pattern.compile("'%1$s: (\\w+)'|(?<=with |says |extract |remove )%1$s: (true|false)\\b".formatted(KEY));
    private static final Pattern FORMAT_KEY = Pattern.compile("(?<![\\w.'/])format\\.(\\w+)");
    private static final Pattern QUOTED_KEY = Pattern.compile("(?<![Cc]olumn )'%s'".formatted(KEY));

    private final List<Slot> nearestFirst;
    private final Set<String> values;

    /** @param values the texts that the user wrote, which a message may quote and which are no keys */
    Wording(List<Slot> nearestFirst, Set<String> values) {
        this.nearestFirst = nearestFirst;
        this.values = values;
    }

    /** For a message that stands beside no form, such as a job's. */
    public static String of(String message) {
        return new Wording(List.of(), Set.of()).reword(message);
    }

    String reword(String message) {
        String text = YAML_EXAMPLE
                .matcher(message)
                .replaceAll("")
                .replace("is required; add it", "is required")
                .replace("format.quote to \"\"", "format.quote to None")
                .replace("\"\" for", "None for");
        text = replace(SETTING, text, this::setting);
        text = replace(
                FORMAT_KEY,
                text,
                found -> "“File definition › %s”"
                        .formatted(Hint.of("SourceFormat", found.group(1)).label()));
        return replace(
                QUOTED_KEY,
                text,
                found -> hint(found.group(1))
                        .filter(hint -> !values.contains(found.group(1)))
                        .map(hint -> "“%s”".formatted(hint.label()))
                        .orElse(found.group()));
    }

    private String setting(MatchResult found) {
        int first = found.group(1) == null ? 3 : 1;
        String key = found.group(first);
        String value = found.group(first + 1);
        Hint hint = hint(key).orElseGet(() -> Hint.of("", key));
        return "“%s: %s”".formatted(hint.label(), hint.labelOf(value));
    }

    private Optional<Hint> hint(String key) {
        return nearestFirst.stream()
                .map(Slot::property)
                .filter(property -> property.name().equals(key))
                .map(FieldType.Property::hint)
                .findFirst();
    }

    private static String replace(Pattern pattern, String text, Function<MatchResult, String> words) {
        return pattern.matcher(text).replaceAll(found -> Matcher.quoteReplacement(words.apply(found)));
    }
}
