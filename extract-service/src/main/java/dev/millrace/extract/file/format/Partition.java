package dev.millrace.extract.file.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.dataset.Column;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A folder such as {@code region=EU}, which holds a column's value for every row below it. */
public record Partition(Column column, @Nullable String value) {
    private static final Pattern FOLDER = Pattern.compile("(?<=^|/)([^/=]+)=([^/=]*)/");
    private static final Pattern NO_ESCAPE = Pattern.compile("\\+|%(?!\\p{XDigit}{2})");
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /** Those of a file's path, from the top. A folder that its origin hides holds a secret, and gives none. */
    static List<Partition> of(SourceFile file, Reading reading) {
        return FOLDER.matcher(file.fileName())
                .results()
                .filter(folder -> file.origin().name().contains(folder.group()))
                .map(folder -> of(file.origin(), unescaped(folder.group(1)), unescaped(folder.group(2)), reading))
                .toList();
    }

    private static Partition of(Origin origin, String name, String text, Reading reading) {
        if ((name + text).matches("(?s).*[\0\uFFFD].*")) {
            throw origin.failure(
                    FileError.INVALID_ENCODING,
                    "a folder's name has % escapes that are not UTF-8 text; rename it, with %25 for the sign itself");
        }
        Typing typing = new Typing(origin, List.of(Column.text(name)), reading);
        @Nullable String[] value = {text.equals(NULL) ? null : text};
        // Programs write a folder's number with a point, whatever the notation in the files.
        boolean number = text.matches("-?\\d+\\.\\d+");
        typing.convert(value, index -> number, 0);
        return new Partition(typing.judgedColumns().get(0), value[0]);
    }

    /** Unlike in a URL, a plus and a lone percent sign stand for themselves. */
    private static String unescaped(String text) {
        return URLDecoder.decode(
                NO_ESCAPE.matcher(text).replaceAll(sign -> sign.group().equals("+") ? "%2B" : "%25"), UTF_8);
    }
}
