package dev.millrace.model.extract;

import static dev.millrace.model.json.Fields.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.parameter.DateParser;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file. What is left out is found from the file itself.
 *
 * @param quote one character, or none for a file without quotes
 * @param skipRows the lines above the table; giving it turns the search for a title off
 * @param skipLastRows the rows below the table, such as totals; giving it says that the others are data
 * @param entry the entries of a zip archive to read, as a pattern
 * @param records the keys that lead to the rows of a JSON document, with dots between them; "." is the document itself
 * @param decimal the decimal mark of the numbers that an extract converts
 * @param dateFormat the .NET format of the dates that it converts
 */
public record SourceFormat(
        @Nullable Type type,
        @Nullable String delimiter,
        @Nullable String quote,
        @Nullable Boolean header,
        @Nullable String encoding,
        @Nullable Integer skipRows,
        @Nullable Integer skipLastRows,
        @Nullable String sheet,
        @Nullable String entry,
        @Nullable String records,
        @Nullable String decimal,
        @Nullable String dateFormat) {
    public static final SourceFormat AUTOMATIC =
            new SourceFormat(null, null, null, null, null, null, null, null, null, null, null, null);

    private static final int MAX_LAST_ROWS = 100;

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
        if (skipLastRows != null && (skipLastRows < 0 || skipLastRows > MAX_LAST_ROWS)) {
            throw invalid(
                    "skipLastRows",
                    "INVALID_VALUE",
                    "'skipLastRows' counts the rows below the table, from 0 to " + MAX_LAST_ROWS);
        }
        RelativePath.check(entry, "entry");
        if (records != null && records.isBlank()) {
            throw invalid(
                    "records",
                    "INVALID_VALUE",
                    "'records' is the path to the rows, as in data.items, or \".\" for the document itself");
        }
        if (decimal != null && !decimal.matches("[.,]")) {
            throw invalid("decimal", "INVALID_VALUE", "'decimal' is \",\" for 1.234,50 or \".\" for 1,234.50");
        }
        if (dateFormat != null) {
            DateParser.check(dateFormat, "dateFormat");
        }
    }

    /** The same, with this encoding unless it names one. */
    public SourceFormat orEncoding(Charset charset) {
        return new SourceFormat(
                type,
                delimiter,
                quote,
                header,
                requireNonNullElse(encoding, charset.name()),
                skipRows,
                skipLastRows,
                sheet,
                entry,
                records,
                decimal,
                dateFormat);
    }

    /** The same, with every last row as data unless it says otherwise. */
    public SourceFormat orAllLastRows() {
        return new SourceFormat(
                type,
                delimiter,
                quote,
                header,
                encoding,
                skipRows,
                requireNonNullElse(skipLastRows, 0),
                sheet,
                entry,
                records,
                decimal,
                dateFormat);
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
