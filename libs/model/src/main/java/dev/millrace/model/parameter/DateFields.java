package dev.millrace.model.parameter;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Spells one field of a {@link DotNetFormat}. */
final class DateFields {
    private DateFields() {}

    static String text(DotNetFormat.Field field, ZonedDateTime time) {
        int count = field.count();
        int width = Math.min(count, 2);
        TextStyle style = count == 3 ? TextStyle.SHORT : TextStyle.FULL;
        return switch (field.letter()) {
            case 'y' -> padded(count <= 2 ? time.getYear() % 100 : time.getYear(), count);
            case 'M' ->
                count <= 2
                        ? padded(time.getMonthValue(), count)
                        : time.getMonth().getDisplayName(style, Locale.US);
            case 'd' ->
                count <= 2
                        ? padded(time.getDayOfMonth(), count)
                        : time.getDayOfWeek().getDisplayName(style, Locale.US);
            case 'H' -> padded(time.getHour(), width);
            case 'h' -> padded(time.get(ChronoField.CLOCK_HOUR_OF_AMPM), width);
            case 'm' -> padded(time.getMinute(), width);
            case 's' -> padded(time.getSecond(), width);
            case 'f' -> fraction(time, count);
            case 'F' -> fraction(time, count).replaceFirst("0+$", "");
            case 't' -> (time.getHour() < 12 ? "AM" : "PM").substring(0, width);
            case 'g' -> "A.D.";
            case 'z' -> offset(time.getOffset(), count);
            case 'K' -> time.getZone().normalized().equals(ZoneOffset.UTC) ? "Z" : offset(time.getOffset(), 3);
            default -> throw new IllegalArgumentException("No date field: " + field);
        };
    }

    private static String fraction(ZonedDateTime time, int digits) {
        return padded(time.get(ChronoField.NANO_OF_SECOND), 9).substring(0, digits);
    }

    private static String offset(ZoneOffset offset, int count) {
        int minutes = Math.abs(offset.getTotalSeconds()) / 60;
        String hours = (offset.getTotalSeconds() < 0 ? "-" : "+") + padded(minutes / 60, Math.min(count, 2));
        return count <= 2 ? hours : hours + ":" + padded(minutes % 60, 2);
    }

    private static String padded(int number, int width) {
        return String.format(Locale.ROOT, "%0" + width + "d", number);
    }
}
