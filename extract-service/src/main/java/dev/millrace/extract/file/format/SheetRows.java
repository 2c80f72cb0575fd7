package dev.millrace.extract.file.format;

import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a sheet, with each cell as text. */
final class SheetRows implements Iterator<Line>, AutoCloseable {
    private static final int SHEET_COLUMNS = 16_384;
    private static final int DATA = 2;
    private static final int ROW = 3;
    private static final int CELL = 4;

    /** Of a range within one column, as in SUM(B2:B9), or in the totals of a table, as in SUBTOTAL(109,Sales[net]). */
    private static final Pattern SUM = Pattern.compile(
            "\\b(?:SUM\\(|SUBTOTAL\\(\\d+,)\\$?([A-Z]+)\\$?\\d+:\\$?\\1\\$?\\d|\\bSUBTOTAL\\(\\d+,[^\\[(),]*\\[",
            Pattern.CASE_INSENSITIVE);

    private final Origin origin;
    private final Workbook workbook;
    private final XmlPart xml;
    private final int width;
    private final @Nullable String[] cells = new String[SHEET_COLUMNS];
    private BitSet typed = new BitSet();
    private boolean sums;
    private long number;
    private @Nullable Line next;

    /** Some writers store 0 for every formula. This is the failure for the first such, until one has another result. */
    private @Nullable Failure onlyZeros;

    private boolean calculated;

    /** A line has at least {@code width} cells, and more only if they hold values. */
    SheetRows(Origin origin, Workbook workbook, Workbook.Sheet sheet, int width)
            throws IOException, XMLStreamException {
        this.origin = origin;
        this.workbook = workbook;
        this.width = width;
        calculated = !workbook.awaitsCalculation();
        xml = workbook.open(sheet.part());
        xml.nextChild(1, "sheetData");
    }

    @Override
    public boolean hasNext() {
        try {
            if (next == null && xml.nextChild(DATA, "row")) {
                next = row();
            }
            if (next == null) {
                xml.finish();
                if (!calculated && onlyZeros != null) {
                    throw onlyZeros;
                }
            }
            return next != null;
        } catch (XMLStreamException | NumberFormatException | IndexOutOfBoundsException | DateTimeException e) {
            // Their messages may quote a cell.
            throw origin.damaged(XlsxFile.KIND, new IOException("its XML is broken at or after row " + number));
        }
    }

    @Override
    public Line next() {
        Line line = hasNext() ? next : null;
        if (line == null) {
            throw new NoSuchElementException();
        }
        next = null;
        return line;
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }

    /** A row or a cell with no address follows the one before it. */
    private Line row() throws XMLStreamException {
        number = Math.max(number + 1, numberIn("r"));
        typed = new BitSet();
        sums = false;
        int used = width;
        int column = -1;
        while (xml.nextChild(ROW, "c")) {
            String address = xml.attribute("r");
            column = address.isEmpty() ? column + 1 : columnOf(address);
            cells[column] = cell(column, address);
            used = cells[column] == null ? used : Math.max(used, column + 1);
        }
        Line line = new Line(number, Arrays.copyOf(cells, used), typed::get, sums);
        Arrays.fill(cells, 0, used, null);
        return line;
    }

    private @Nullable String cell(int column, String address) throws XMLStreamException {
        String type = xml.attribute("t");
        CellFormat style = workbook.style(numberIn("s"));
        String value = null;
        boolean formula = false;
        while (xml.nextChild(CELL)) {
            switch (xml.name()) {
                case "f" -> {
                    formula = true;
                    Matcher sum = SUM.matcher(xml.text());
                    sums |= sum.find() && (sum.group(1) == null || columnOf(sum.group(1)) == column);
                }
                case "v" -> value = value == null ? xml.text() : value;
                case "is" -> {
                    value = xml.richText();
                    type = "inlineStr";
                }
                default -> {}
            }
        }
        boolean text = type.equals("inlineStr") || type.equals("str");
        if (formula) {
            checkResult(
                    value == null || text || !value.isBlank() ? value : null,
                    address.isEmpty() ? "column " + (column + 1) : address);
        }
        // A formula has no other way to leave its cell blank than "".
        if (value == null || (text ? formula && value.isEmpty() : value.isBlank())) {
            return null;
        }
        String stored = value.strip();
        typed.set(column, type.isEmpty() || type.equals("n") || type.equals("d"));
        return switch (type) {
            case "", "n" ->
                stored.equals("NaN") || stored.endsWith("INF") ? stored : style.number(new BigDecimal(stored));
            case "s" -> workbook.text(Integer.parseInt(stored));
            case "b" -> String.valueOf(stored.equals("1") || stored.equalsIgnoreCase("true"));
            case "d" -> style.iso(stored);
            default -> value;
        };
    }

    private void checkResult(@Nullable String result, String place) {
        if (result == null) {
            throw uncalculated(place);
        }
        calculated |= !result.equals("0");
        if (!calculated && onlyZeros == null) {
            onlyZeros = uncalculated(place);
        }
    }

    private Failure uncalculated(String place) {
        return origin.failure(
                FileError.MALFORMED_RECORD,
                number,
                "the formula in %s was never calculated; open the workbook in a spreadsheet program, let it calculate, and save it again"
                        .formatted(place));
    }

    private int numberIn(String attribute) {
        String digits = xml.attribute(attribute);
        return digits.isEmpty() ? 0 : Integer.parseInt(digits);
    }

    private static int columnOf(String address) {
        int column = 0;
        for (int at = 0; at < address.length() && Character.isLetter(address.charAt(at)); at++) {
            column = 26 * column + Character.toUpperCase(address.charAt(at)) - 'A' + 1;
        }
        return column - 1;
    }
}
