package dev.millrace.config.express;

import static dev.millrace.model.json.Fields.invalid;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Reads pasted names: the first row of a CSV file, or one name a line. */
final class HeaderRow {
    private static final String DELIMITERS = ",;\t|";

    /** A wrong delimiter leaves quotes in the names, or fewer names. */
    private static final Comparator<List<List<String>>> BEST_FIRST = Comparator.<List<List<String>>>comparingLong(
                    rows -> rows.get(0).stream()
                            .flatMapToInt(String::chars)
                            .filter(letter -> letter == '"')
                            .count())
            .thenComparingInt(rows -> -rows.get(0).size());

    private HeaderRow() {}

    static List<String> names(String text) {
        List<List<List<String>>> readings = DELIMITERS
                .chars()
                .mapToObj(delimiter -> rows(text.replace("\uFEFF", ""), (char) delimiter))
                .filter(rows -> !rows.isEmpty())
                .sorted(BEST_FIRST)
                .toList();
        if (readings.isEmpty()) {
            throw invalid(
                    "",
                    "INVALID_VALUE",
                    text.isBlank()
                            ? "There is no column name; give a header row, or one name a line"
                            : "The header has a quote that is never closed, or text after a closing quote; correct it");
        }
        List<List<String>> best = readings.get(0);
        int width = best.get(0).size();
        if (width > 1 && best.stream().anyMatch(row -> row.size() != width)) {
            throw invalid(
                    "",
                    "INVALID_VALUE",
                    "The lines have different numbers of names; give the header row alone, or one name a line, in double quotes if it holds a delimiter");
        }
        if (width > 1 && readings.size() > 1 && BEST_FIRST.compare(best, readings.get(1)) == 0) {
            throw invalid(
                    "",
                    "INVALID_VALUE",
                    "Two delimiters fit the header equally well; put double quotes around the names that hold one");
        }
        Stream<String> names = width > 1 ? best.get(0).stream() : best.stream().map(row -> row.get(0));
        return names.map(String::strip).filter(name -> !name.isEmpty()).toList();
    }

    /** None if the quotes don't fit this delimiter. */
    private static List<List<String>> rows(String text, char delimiter) {
        try {
            return CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .trimWhitespacesAroundQuotes(true)
                    .allowUnclosedQuote(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .ofCsvRecord(text.strip())
                    .stream()
                    .map(CsvRecord::getFields)
                    .toList();
        } catch (CsvParseException notWithThisDelimiter) {
            return List.of();
        }
    }
}
