package dev.millrace.config.console.authoring;

import dev.millrace.config.preview.Sample;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A result as an xlsx file. Text stays text, whatever it starts with, and so does a number that a sheet would round. */
record Spreadsheet(Sample sample) {
    private static final int MAX_CELL_CHARS = 32_767;
    private static final Pattern NUMERIC_TYPE =
            Pattern.compile("smallint|integer|bigint|real|double precision|numeric.*");
    private static final Pattern SHORT_NUMBER = Pattern.compile("-?(?=(\\.?\\d){1,15}$)\\d+(\\.\\d+)?");

    /** What XML can't hold, and the start of text that a sheet would take for an escape of that. */
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

    Spreadsheet {
        if (sample.truncated()
                || sample.rows().stream()
                        .flatMap(List::stream)
                        .anyMatch(cell -> cell != null && cell.length() > MAX_CELL_CHARS)) {
            throw new Failure(
                    CommonError.TOO_LARGE,
                    "The result has too many rows, or too long a value, for a download; narrow it, or publish it with a subscription");
        }
    }

    void write(OutputStream out) throws IOException {
        Workbook workbook = new Workbook(out, "Millrace", "1.0");
        Worksheet sheet = workbook.newWorksheet("Result");
        for (int column = 0; column < sample.columns().size(); column++) {
            Column header = sample.columns().get(column);
            boolean numeric = NUMERIC_TYPE.matcher(header.type()).matches();
            sheet.value(0, column, escaped(header.name()));
            sheet.style(0, column).bold().set();
            for (int row = 0; row < sample.rows().size(); row++) {
                String cell = sample.rows().get(row).get(column);
                if (cell != null && numeric && SHORT_NUMBER.matcher(cell).matches()) {
                    sheet.value(row + 1, column, new BigDecimal(cell));
                } else if (cell != null) {
                    sheet.value(row + 1, column, escaped(cell));
                }
            }
        }
        workbook.finish();
    }

    /** The library would drop these characters. */
    private static String escaped(String text) {
        return NEEDS_ESCAPE
                .matcher(text)
                .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
    }
}
