package dev.millrace.config.console.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One box of the Data Flow View. A card follows the latest earlier one that has one of its inputs as an output. */
public record Card(
        String icon,
        String title,
        String detail,
        @Nullable String href,
        @Nullable String sql,
        List<String> inputs,
        List<String> outputs,
        Progress progress) {
    /** What a job has made of it so far; {@code tone} is a state as the styles spell it. */
    public record Progress(String tone, String text) {
        static final Progress NONE = new Progress("", "");
    }

    static Card plain(String icon, String title, String detail, @Nullable String href) {
        return new Card(icon, title, detail, href, null, List.of(), List.of(), Progress.NONE);
    }

    public String shortTitle() {
        return cut(title, 19);
    }

    public String shortDetail() {
        return cut(detail, 27);
    }

    private static String cut(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length - 1)) + "…";
    }
}
