package dev.millrace.config.console.form;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A field with one value, or with a list of plain values.
 *
 * @param shown the values as text. If they come back the same, the document is left alone
 * @param redraws whether other fields depend on it
 */
public record Input(
        Place at,
        Widget widget,
        String label,
        @Nullable String help,
        String placeholder,
        List<String> shown,
        List<Option> options,
        boolean redraws,
        List<String> problems,
        Function<List<String>, JsonNode> reader)
        implements Control {
    public enum Widget {
        TEXT,
        SECRET,
        LINES,
        CODE,
        MENU,
        SWITCH,
        CHIPS,
        TICKS
    }

    public String text() {
        return String.join("", shown);
    }

    public boolean has(String value) {
        return shown.contains(value);
    }

    @Override
    public boolean wide() {
        return widget == Widget.LINES || widget == Widget.CODE || widget == Widget.TICKS;
    }

    /** The change that the submitted values make, if any. */
    Optional<Edit> change(List<String> submitted) {
        if (submitted.isEmpty()) {
            return Optional.empty();
        }
        // A list ends with its box for a new value, and a switch that is on follows its "false".
        int last = submitted.size() - 1;
        List<String> typed = withPlainLineEnds(
                widget == Widget.CHIPS || widget == Widget.TICKS
                        ? submitted.subList(0, submitted.get(last).isEmpty() ? last : last + 1)
                        : List.of(submitted.get(last)));
        return typed.equals(withPlainLineEnds(shown))
                ? Optional.empty()
                : Optional.of(Edit.of(Edit.Verb.SET, at, reader.apply(typed)));
    }

    /** Browsers rewrite line ends. */
    static List<String> withPlainLineEnds(List<String> texts) {
        return texts.stream().map(text -> text.replaceAll("\r\n?", "\n")).toList();
    }
}
