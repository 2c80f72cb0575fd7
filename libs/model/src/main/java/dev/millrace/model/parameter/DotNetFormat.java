package dev.millrace.model.parameter;

import dev.millrace.model.json.Fields;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One of .NET's date format strings, standard or custom, in the invariant culture. */
public record DotNetFormat(List<Part> parts) {
    private static final String FIELD_LETTERS = "dfFghHKmMstyz";
    private static final int MAX_FRACTION_DIGITS = 7;
    private static final Map<String, String> STANDARD = Map.ofEntries(
            Map.entry("d", "MM/dd/yyyy"),
            Map.entry("D", "dddd, dd MMMM yyyy"),
            Map.entry("f", "dddd, dd MMMM yyyy HH:mm"),
            Map.entry("F", "dddd, dd MMMM yyyy HH:mm:ss"),
            Map.entry("g", "MM/dd/yyyy HH:mm"),
            Map.entry("G", "MM/dd/yyyy HH:mm:ss"),
            Map.entry("m", "MMMM dd"),
            Map.entry("M", "MMMM dd"),
            Map.entry("o", "yyyy-MM-ddTHH:mm:ss.fffffffK"),
            Map.entry("O", "yyyy-MM-ddTHH:mm:ss.fffffffK"),
            Map.entry("r", "ddd, dd MMM yyyy HH:mm:ss 'GMT'"),
            Map.entry("R", "ddd, dd MMM yyyy HH:mm:ss 'GMT'"),
            Map.entry("s", "yyyy-MM-ddTHH:mm:ss"),
            Map.entry("t", "HH:mm"),
            Map.entry("T", "HH:mm:ss"),
            Map.entry("u", "yyyy-MM-dd HH:mm:ssZ"),
            Map.entry("U", "dddd, dd MMMM yyyy HH:mm:ss"),
            Map.entry("y", "yyyy MMMM"),
            Map.entry("Y", "yyyy MMMM"));
    private static final Set<String> STANDARD_IN_UTC = Set.of("r", "R", "u", "U");

    public sealed interface Part {}

    /** A run of one format letter, such as the four of {@code yyyy}. */
    public record Field(char letter, int count) implements Part {}

    public record Literal(String text) implements Part {}

    /** Fails as an invalid {@code format} field. */
    public static DotNetFormat parse(String format) {
        String custom = STANDARD.getOrDefault(format, format);
        if (custom.length() < 2) {
            throw invalid(format, "is no standard format; for one field alone, put % before its letter");
        }
        List<Part> parts = new ArrayList<>();
        int position = 0;
        while (position < custom.length()) {
            position = readPart(custom, position, parts);
        }
        return new DotNetFormat(List.copyOf(parts));
    }

    /** The standard formats that claim UTC convert to it first. */
    public static String format(String format, ZonedDateTime time) {
        ZonedDateTime shown = STANDARD_IN_UTC.contains(format) ? time.withZoneSameInstant(ZoneOffset.UTC) : time;
        StringBuilder text = new StringBuilder();
        for (Part part : parse(format).parts()) {
            String next = part instanceof Field field ? DateFields.text(field, shown) : ((Literal) part).text();
            boolean endsInPoint = !text.isEmpty() && text.charAt(text.length() - 1) == '.';
            if (part instanceof Field && next.isEmpty() && endsInPoint) {
                text.setLength(text.length() - 1);
            }
            text.append(next);
        }
        return text.toString();
    }

    /** Whether it has the YY or DD of other languages' formats, which .NET writes out as they are. */
    public boolean hasForeignFields() {
        return Stream.of(new Literal("Y"), new Literal("D"))
                .anyMatch(letter -> Collections.indexOfSubList(parts, List.of(letter, letter)) >= 0);
    }

    /** Adds the part at the position, and gives the position after it. */
    private static int readPart(String format, int start, List<Part> parts) {
        char first = format.charAt(start);
        if (first == '\'' || first == '"') {
            return readQuoted(format, start, parts);
        }
        if (first == '\\' || first == '%') {
            if (start + 1 == format.length() || format.startsWith("%%", start)) {
                throw invalid(
                        format,
                        "has a %s with nothing to apply to; write \\%s for the sign itself".formatted(first, first));
            }
            char next = format.charAt(start + 1);
            parts.add(first == '%' && isField(next) ? new Field(next, 1) : new Literal(String.valueOf(next)));
            return start + 2;
        }
        int end = start + 1;
        while (isField(first) && first != 'K' && end < format.length() && format.charAt(end) == first) {
            end++;
        }
        if ((first == 'f' || first == 'F') && end - start > MAX_FRACTION_DIGITS) {
            throw invalid(format, "asks for more than 7 digits of a second; use fewer");
        }
        parts.add(isField(first) ? new Field(first, end - start) : new Literal(String.valueOf(first)));
        return end;
    }

    private static int readQuoted(String format, int start, List<Part> parts) {
        StringBuilder text = new StringBuilder();
        int position = start + 1;
        while (position < format.length()) {
            char next = format.charAt(position++);
            if (next == format.charAt(start)) {
                parts.add(new Literal(text.toString()));
                return position;
            }
            text.append(next == '\\' && position < format.length() ? format.charAt(position++) : next);
        }
        throw invalid(format, "leaves a quote open; close it");
    }

    private static boolean isField(char letter) {
        return FIELD_LETTERS.indexOf(letter) >= 0;
    }

    private static RuntimeException invalid(String format, String problem) {
        return Fields.invalid("format", "INVALID_FORMAT", "The date format `%s` %s".formatted(format, problem));
    }
}
