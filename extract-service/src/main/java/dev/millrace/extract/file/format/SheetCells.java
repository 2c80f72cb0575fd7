package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** Spells a workbook's cells as text: the stored value, not the rounded one that is shown, and dates as ISO. */
final class SheetCells {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern DECORATION = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|;.*");
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);
    private static final MathContext EXCEL_DIGITS = new MathContext(15);
    private static final double AFTER_LAST_DATE = 2_958_466;
    private static final long DAY_MILLIS = 86_400_000;

    /** Date formats of East Asian editions, which a workbook names by number alone. */
    private static final Set<Integer> LOCAL_DATES = Set.of(27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58);

    private enum Look {
        NUMBER,
        ZERO_PADDED,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION
    }

    private final Origin origin;
    private final Map<String, Look> looks = new HashMap<>();

    private long rowNumber;

    /** For one pass over a sheet. */
    SheetCells(Origin origin) {
        this.origin = origin;
    }

    /** The line has at least {@code width} cells, and more only if they hold values. */
    Line line(Row row, int width) {
        // Where a workbook leaves its rows unnumbered, the library counts from 0.
        rowNumber = Math.max(rowNumber + 1, row.getRowNum());
        @Nullable String[] cells = new String[Math.max(width, row.getCellCount())];
        int used = width;
        for (Cell cell : row) {
            String text = cell == null ? null : text(cell);
            if (text != null) {
                cells[cell.getColumnIndex()] = text;
                used = Math.max(used, cell.getColumnIndex() + 1);
            }
        }
        return new Line(rowNumber, Arrays.copyOf(cells, used));
    }

    private @Nullable String text(Cell cell) {
        if (cell.getType() == CellType.FORMULA && cell.getRawValue() == null) {
            throw origin.failure(
                    FileError.MALFORMED_RECORD,
                    rowNumber,
                    "the formula in %s was never calculated; open the workbook in a spreadsheet program and save it again"
                            .formatted(cell.getAddress()));
        }
        Object value = cell.getValue();
        if (value instanceof BigDecimal number) {
            return number(cell, number);
        }
        if (value instanceof String text && text.contains("_x")) {
            return ESCAPE.matcher(text)
                    .replaceAll(
                            code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
        }
        return value == null ? null : value.toString();
    }

    private String number(Cell cell, BigDecimal number) {
        String format = requireNonNullElse(cell.getDataFormatString(), "");
        Look look = format.isEmpty() && LOCAL_DATES.contains(requireNonNullElse(cell.getDataFormatId(), 0))
                ? Look.DATE
                : looks.computeIfAbsent(format, SheetCells::look);
        if (look == Look.NUMBER
                || number.signum() < 0
                || (look != Look.ZERO_PADDED && number.doubleValue() >= AFTER_LAST_DATE)) {
            return plain(number);
        }
        return switch (look) {
            case ZERO_PADDED -> padded(plain(number), format.length());
            case DURATION -> duration(number);
            case TIME -> number.doubleValue() < 1 ? duration(number) : TIMESTAMP.format(cell.asDate());
            default -> date(cell.asDate(), look);
        };
    }

    private static Look look(String format) {
        String codes = DECORATION.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
        boolean time = codes.matches(".*[hs].*");
        if (codes.contains("[")) {
            return Look.DURATION;
        }
        if (codes.matches(".*[dy].*") || (!time && codes.contains("m"))) {
            return time ? Look.TIMESTAMP : Look.DATE;
        }
        if (time) {
            return Look.TIME;
        }
        return format.matches("00+") ? Look.ZERO_PADDED : Look.NUMBER;
    }

    /** Excel stores 1.1 as 1.1000000000000001, which is the same binary number. */
    private static String plain(BigDecimal number) {
        if (Math.abs(number.scale()) > 400) {
            return number.toString();
        }
        if (number.precision() == 17 || number.precision() == 16) {
            BigDecimal typed = number.round(EXCEL_DIGITS);
            if (number.scale() > 0 && typed.doubleValue() == number.doubleValue()) {
                return typed.stripTrailingZeros().toPlainString();
            }
        }
        return number.toPlainString();
    }

    private static String padded(String digits, int width) {
        return digits.contains(".") ? digits : "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static String date(LocalDateTime moment, Look look) {
        return look == Look.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? moment.toLocalDate().toString()
                : TIMESTAMP.format(moment);
    }

    private static String duration(BigDecimal days) {
        Duration span = Duration.ofMillis(Math.round(days.doubleValue() * DAY_MILLIS));
        LocalTime withinHour = LocalTime.MIDNIGHT.plus(span.minusHours(span.toHours()));
        return padded(Long.toString(span.toHours()), 2)
                + DateTimeFormatter.ISO_LOCAL_TIME.format(withinHour).substring(2);
    }
}
