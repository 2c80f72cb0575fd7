package dev.millrace.model.parameter;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The <code>{{name}}</code> marks in a text. */
public final class Placeholders {
    static final String NAME = "[A-Za-z_][A-Za-z0-9_]*+";

    /** Its only group is the name. Built-in names have a dot, as in {@code job.id}. */
    public static final Pattern PATTERN = Pattern.compile("\\{\\{ *+(" + NAME + "(?:\\." + NAME + ")?) *+}}");

    private Placeholders() {}

    public static List<String> names(String text) {
        return PATTERN.matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    /** A value is put in as it is, even if it looks like a placeholder itself. */
    public static String fill(String text, UnaryOperator<String> valueOf) {
        return PATTERN.matcher(text).replaceAll(match -> Matcher.quoteReplacement(valueOf.apply(match.group(1))));
    }
}
