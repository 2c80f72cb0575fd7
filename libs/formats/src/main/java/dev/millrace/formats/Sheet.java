package dev.millrace.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A worksheet's XML. Text is always a text cell, and so is a number or a time that a sheet would round. */
final class Sheet {
    private static final int MAX_DIGITS = 15;
    private static final int MAX_SCALE = 300;
    private static final int FLUSH_CHARS = 32 * 1024;
    private static final Pattern LOOKS_ESCAPED = Pattern.compile("_x\\p{XDigit}{4}_");

    /** Sheets count a 29 February 1900, so their day numbers are right only from the day after it. */
    private static final String FIRST_DAY = "1900-03-01";

    private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();
    private static final double SECONDS_A_DAY = 86_400;

    // Positions in styles.xml.
    private static final String HEADER_STYLE = " s=\"1\"";
    private static final String DATE_STYLE = " s=\"2\"";
    private static final String TIMESTAMP_STYLE = " s=\"3\"";

    private final StringBuilder xml = new StringBuilder();
    private final String name;
    private final List<Column> columns;
    private final List<ValueKind> kinds;
    private final OutputStream out;

    Sheet(String name, List<Column> columns, OutputStream out) {
        this.name = name;
        this.columns = columns;
        this.kinds = ValueKind.of(columns);
        this.out = out;
    }

    /** No sheet of the dataset is longer. A control character takes 7 bytes, and no tag of a cell or a row over 80. */
    static long mostBytes(Dataset dataset) {
        long text = dataset.parts().stream().mapToLong(Part::bytes).sum()
                + dataset.columns().stream()
                        .mapToLong(column -> column.name().length())
                        .sum();
        return 7 * text + 80 * (dataset.rows() + 4) * (dataset.columns().size() + 1);
    }

    void write(boolean header, Iterable<@Nullable String[]> rows) throws IOException {
        xml.append(
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<worksheet xmlns=\"http://schemas.openxmlformats.org/spreadsheetml/2006/main\">");
        addWidths();
        xml.append("<sheetData>");
        int line = 0;
        if (header) {
            xml.append("<row r=\"").append(++line).append("\">");
            columns.forEach(column -> addText(column.name(), HEADER_STYLE));
            xml.append("</row>");
        }
        for (@Nullable String[] row : rows) {
            xml.append("<row r=\"").append(++line).append("\">");
            for (int column = 0; column < row.length; column++) {
                String value = row[column];
                if (value != null && value.length() > XlsxFormat.MAX_CELL_CHARS) {
                    throw new Failure(
                            FormatError.VALUE_DOES_NOT_FIT,
                            "Column '%s' of '%s', in row %s, holds %s characters, and a cell takes %s; shorten it in a step, or publish it as csv"
                                    .formatted(
                                            columns.get(column).name(),
                                            name,
                                            header ? line - 1 : line,
                                            value.length(),
                                            XlsxFormat.MAX_CELL_CHARS));
                }
                addCell(kinds.get(column), value);
            }
            xml.append("</row>");
            if (xml.length() >= FLUSH_CHARS) {
                flush();
            }
        }
        xml.append("</sheetData></worksheet>");
        flush();
    }

    private void flush() throws IOException {
        out.write(xml.toString().getBytes(UTF_8));
        xml.setLength(0);
    }

    /** A date in too narrow a column shows as ####. */
    private void addWidths() {
        xml.append("<cols>");
        for (int column = 1; column <= columns.size(); column++) {
            int width = Math.min(Math.max(columns.get(column - 1).name().length() + 2, 20), 60);
            xml.append("<col min=\"%s\" max=\"%s\" width=\"%s\" customWidth=\"1\"/>".formatted(column, column, width));
        }
        xml.append("</cols>");
    }

    private void addCell(ValueKind kind, @Nullable String value) {
        if (value == null) {
            xml.append("<c/>");
        } else if (!addTyped(kind, value)) {
            addText(value, "");
        }
    }

    private boolean addTyped(ValueKind kind, String value) {
        return switch (kind) {
            case BOOLEAN -> Spellings.isBoolean(value) && addValue(" t=\"b\"", value.equals("true") ? "1" : "0");
            case SMALLINT, INTEGER, BIGINT, DECIMAL ->
                Spellings.isNumber(value) && keepsItsDigits(value) && addValue("", value);
            case REAL, DOUBLE -> Spellings.isNumber(value) && addValue("", value);
            case DATE ->
                Spellings.isDate(value)
                        && value.compareTo(FIRST_DAY) >= 0
                        && addValue(DATE_STYLE, Long.toString(dayNumber(value)));
            case TIMESTAMP, INSTANT -> Spellings.isTimestamp(value) && addTimestamp(value);
            case TIME, JSON, BINARY, TEXT -> false;
        };
    }

    private static boolean keepsItsDigits(String number) {
        if (number.length() <= MAX_DIGITS) {
            return true;
        }
        BigDecimal exact = new BigDecimal(number).stripTrailingZeros();
        // Zeros before the point count, or a round id would be the one number in a column of text.
        return exact.precision() - Math.min(exact.scale(), 0) <= MAX_DIGITS && exact.scale() <= MAX_SCALE;
    }

    private boolean addTimestamp(String value) {
        String seconds = value.substring(17, value.length() - (value.endsWith("+00") ? 3 : 0));
        if (seconds.length() > "00.000".length() || value.compareTo(FIRST_DAY) < 0) {
            return false;
        }
        double time = number(value, 11, 13) * 3600 + number(value, 14, 16) * 60 + Double.parseDouble(seconds);
        return addValue(TIMESTAMP_STYLE, Double.toString(dayNumber(value) + time / SECONDS_A_DAY));
    }

    private static long dayNumber(String day) {
        return LocalDate.of(number(day, 0, 4), number(day, 5, 7), number(day, 8, 10))
                        .toEpochDay()
                - DAY_ZERO;
    }

    private static int number(String text, int start, int end) {
        return Integer.parseInt(text, start, end, 10);
    }

    private boolean addValue(String attributes, String value) {
        xml.append("<c").append(attributes).append("><v>").append(value).append("</v></c>");
        return true;
    }

    private void addText(String text, String style) {
        boolean padded = !text.isEmpty() && (text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' ');
        xml.append("<c t=\"inlineStr\"").append(style).append(padded ? "><is><t xml:space=\"preserve\">" : "><is><t>");
        int plain = 0;
        while (plain < text.length() && !needsEscape(text.charAt(plain))) {
            plain++;
        }
        xml.append(plain == text.length() ? text : text.substring(0, plain));
        for (int index = plain; index < text.length(); index++) {
            char each = text.charAt(index);
            switch (each) {
                case '<' -> xml.append("&lt;");
                case '>' -> xml.append("&gt;");
                case '&' -> xml.append("&amp;");
                case '\r' -> xml.append("&#13;");
                case '\n', '\t' -> xml.append(each);
                case '_' ->
                    xml.append(
                            LOOKS_ESCAPED
                                            .matcher(text)
                                            .region(index, text.length())
                                            .lookingAt()
                                    ? "_x005F_"
                                    : "_");
                default -> {
                    if (each < ' ' || each >= 0xFFFE) {
                        xml.append("_x%04X_".formatted((int) each));
                    } else {
                        xml.append(each);
                    }
                }
            }
        }
        xml.append("</t></is></c>");
    }

    private static boolean needsEscape(char each) {
        return each < ' ' || each == '<' || each == '>' || each == '&' || each == '_' || each >= 0xFFFE;
    }
}
