package dev.millrace.formats;

import static dev.millrace.model.json.Fields.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.failure.InvalidDefinition;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file is spelled. The options never make two values look the same by accident.
 *
 * @param quote one character, or none for a file without quotes
 */
record CsvOptions(
        String delimiter,
        String quote,
        boolean quoteAll,
        LineEnding lineEnding,
        Charset encoding,
        boolean bom,
        String nullAs) {
    static final char BOM = '\uFEFF';

    CsvOptions {
        if (delimiter.length() != 1 || breaksLine(delimiter)) {
            throw refusal(
                    "delimiter", "must be one character, and no line break; write a tab as \"\\t\", in double quotes");
        }
        if (quote.length() > 1 || breaksLine(quote) || quote.equals(delimiter)) {
            throw refusal("quote", "must be one character other than the delimiter, or \"\" for no quotes");
        }
        if (quoteAll && quote.isEmpty()) {
            throw refusal("quoteAll", "needs a quote character; remove it, or remove 'quote'");
        }
        if (breaksLine(nullAs) || nullAs.contains(delimiter) || (!quote.isEmpty() && nullAs.contains(quote))) {
            throw refusal("nullAs", "is never quoted, so it can't hold the delimiter, the quote or a line break");
        }
        if (!encoding.newEncoder().canEncode(delimiter + quote + nullAs)) {
            throw refusal("encoding", "lacks a character of the delimiter, the quote or 'nullAs'; change one of them");
        }
        if (bom && !encoding.newEncoder().canEncode(BOM)) {
            throw refusal("bom", "needs a Unicode encoding such as UTF-8; remove it");
        }
    }

    static CsvOptions of(
            @Nullable String delimiter,
            @Nullable String quote,
            @Nullable Boolean quoteAll,
            @Nullable LineEnding lineEnding,
            @Nullable String encoding,
            @Nullable Boolean bom,
            @Nullable String nullAs) {
        return new CsvOptions(
                requireNonNullElse(delimiter, ","),
                requireNonNullElse(quote, "\""),
                requireNonNullElse(quoteAll, false),
                requireNonNullElse(lineEnding, LineEnding.LF),
                encoding == null ? UTF_8 : charset(encoding),
                requireNonNullElse(bom, false),
                requireNonNullElse(nullAs, ""));
    }

    /** Whether rows are spelled just as datasets store them, so that their bytes can be passed on unread. */
    boolean spellsRowsAsStored() {
        return equals(new CsvOptions(",", "\"", false, LineEnding.LF, UTF_8, bom, ""));
    }

    private static Charset charset(String name) {
        return Optional.of(name)
                .filter(each -> each.matches("\\p{Alnum}[\\w.:+-]*") && Charset.isSupported(each))
                .map(Charset::forName)
                .filter(Charset::canEncode)
                .orElseThrow(() -> refusal(
                        "encoding",
                        "names '%s', which is unknown; use one such as UTF-8, UTF-16LE, windows-1252 or ISO-8859-1"
                                .formatted(name)));
    }

    private static boolean breaksLine(String text) {
        return text.contains("\n") || text.contains("\r");
    }

    private static InvalidDefinition refusal(String field, String why) {
        return invalid(field, "INVALID_VALUE", "'%s' %s".formatted(field, why));
    }
}
