package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.connection.RelativePath;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file. What is left out is found from the file itself.
 *
 * @param quote one character, or none for a file without quotes
 * @param skipRows the lines above the table; giving it turns the search for a title off
 * @param entry the entries of a zip archive to read, as a pattern
 */
public record SourceFormat(
        @Nullable Type type,
        @Nullable String delimiter,
        @Nullable String quote,
        @Nullable Boolean header,
        @Nullable String encoding,
        @Nullable Integer skipRows,
        @Nullable String sheet,
        @Nullable String entry) {
    public static final SourceFormat AUTOMATIC = new SourceFormat(null, null, null, null, null, null, null, null);

    public enum Type {
        CSV,
        JSON,
        JSONL,
        PARQUET,
        XLSX
    }

    public SourceFormat {
        if (delimiter != null && (!delimiter.matches("[^\r\n]{1,4}") || delimiter.equals("\\t"))) {
            throw invalid(
                    "delimiter",
                    "INVALID_VALUE",
                    "'delimiter' is one to four characters, and no line break; write a tab as \"\\t\", in double quotes");
        }
        String mark = requireNonNullElse(quote, "\"");
        if (mark.length() > 1
                || (!mark.isEmpty() && ("\r\n" + requireNonNullElse(delimiter, ",;|\t ")).contains(mark))) {
            throw invalid(
                    "quote",
                    "INVALID_VALUE",
                    "'quote' is one character that is no delimiter, or \"\" for a file without quotes");
        }
        if (encoding != null) {
            checkEncoding(encoding);
        }
        if (skipRows != null && skipRows < 0) {
            throw invalid(
                    "skipRows", "INVALID_VALUE", "'skipRows' counts the lines above the header, so it is 0 or more");
        }
        RelativePath.check(entry, "entry");
    }

    public boolean hasHeader() {
        return requireNonNullElse(header, true);
    }

    public Charset charset() {
        return encoding == null ? UTF_8 : Charset.forName(encoding);
    }

    private static void checkEncoding(String name) {
        try {
            Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw invalid(
                    "encoding",
                    "INVALID_VALUE",
                    "'%s' is no known encoding; use a name such as windows-1252, Shift_JIS or UTF-16LE"
                            .formatted(name));
        }
    }
}
