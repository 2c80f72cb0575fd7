package dev.millrace.extract.file.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;

/** Spells a workbook's numbers by their format: the stored value, not the rounded one that is shown, and dates as ISO. */
final class CellFormat {
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|(?<=[s\\]])[.,]0+|;.*");
    private static final MathContext EXCEL_DIGITS = new MathContext(15);
    private static final double AFTER_LAST_DATE = 2_958_466;
    private static final long DAY_MILLIS = 86_400_000;

    /** Excel counts a 29 February 1900 as day 60, so the days before it have another origin. */
    private static final int FALSE_LEAP_DAY = 60;

    /** Under a time's format, fewer days than this are a sum of hours and no date. */
    private static final int LONGEST_SUM = 366;

    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);

    static final CellFormat GENERAL = new CellFormat("", false);

    private enum Look {
        NUMBER,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION
    }

    private final Look look;
    private final Padding padding;
    private final boolean from1904;

    CellFormat(String code, boolean from1904) {
        this.from1904 = from1904;
        look = look(DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll(""));
        padding = new Padding(code);
    }

    /**
     * A code of the same kind as a format that workbooks name by number alone; from 27 on they are East Asian and Thai.
     * Some are dates in one edition and times in another, which the value then tells.
     */
    static String builtIn(String id) {
        return switch (id) {
            case "14",
                    "15",
                    "16",
                    "17",
                    "27",
                    "28",
                    "29",
                    "30",
                    "31",
                    "34",
                    "35",
                    "36",
                    "50",
                    "51",
                    "52",
                    "53",
                    "54",
                    "55",
                    "56",
                    "57",
                    "58",
                    "71",
                    "72",
                    "73",
                    "74",
                    "81" -> "yyyy-mm-dd";
            case "18", "19", "20", "21", "32", "33", "45", "47", "75", "76", "78", "80" -> "h:mm";
            case "22", "77" -> "yyyy-mm-dd h:mm";
            case "46", "79" -> "[h]:mm";
            default -> "";
        };
    }

    String number(BigDecimal number) {
        if (look == Look.NUMBER || Math.abs(number.doubleValue()) >= AFTER_LAST_DATE) {
            return padding.apply(plain(number));
        }
        double days = number.doubleValue();
        long millis = Math.round(days * DAY_MILLIS);
        boolean dayless = look == Look.TIME ? Math.abs(days) < LONGEST_SUM : !from1904 && days >= 0 && days < 1;
        if (look == Look.DURATION || dayless) {
            return duration(Duration.ofMillis(millis));
        }
        LocalDate origin = from1904
                ? LocalDate.of(1904, 1, 1)
                : LocalDate.of(1899, 12, days > 0 && days < FALSE_LEAP_DAY ? 31 : 30);
        return date(origin.atStartOfDay().plus(millis, ChronoUnit.MILLIS));
    }

    /** Strict workbooks store dates and times in ISO form, in several spellings. */
    String iso(String stored) {
        if (stored.startsWith("P")) {
            return duration(Duration.parse(stored));
        }
        String local = stored.replaceFirst("Z$", "");
        if (local.matches("T?\\d\\d:[\\d:.]+")) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.parse(local.replace("T", "")));
        }
        if (!local.matches("[\\d-]+T[\\d:.]+")) {
            return local.replace('T', ' ');
        }
        LocalDateTime moment = LocalDateTime.parse(local);
        return look == Look.TIME && moment.getYear() < 1900
                ? DateTimeFormatter.ISO_LOCAL_TIME.format(moment)
                : date(moment);
    }

    /** Beside y, years are e and b in other calendars; aaa is a weekday; and Thai has letters of its own. */
    private static Look look(String codes) {
        if (codes.matches(".*[0#?@].*")) {
            return Look.NUMBER;
        }
        if (codes.contains("[")) {
            return Look.DURATION;
        }
        boolean time = codes.matches(".*[hsชนท].*");
        if (codes.matches(".*([dyebวดป]|aaa).*") || (!time && codes.contains("m"))) {
            return time ? Look.TIMESTAMP : Look.DATE;
        }
        return time ? Look.TIME : Look.NUMBER;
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

    private String date(LocalDateTime moment) {
        return look == Look.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? moment.toLocalDate().toString()
                : TIMESTAMP.format(moment);
    }

    private static String duration(Duration signed) {
        Duration span = signed.abs();
        LocalTime withinHour = LocalTime.MIDNIGHT.plus(span.minusHours(span.toHours()));
        return (signed.isNegative() ? "-" : "")
                + (span.toHours() < 10 ? "0" : "")
                + span.toHours()
                + DateTimeFormatter.ISO_LOCAL_TIME.format(withinHour).substring(2);
    }
}
