package dev.millrace.extract.file.format;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that may be data, or units and totals. */
final class Oddities {
    private static final Pattern TOTAL = Pattern.compile("(grand )?(totals?|sum)( ?:)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern DIGIT = Pattern.compile("\\d");

    private Oddities() {}

    /** @param first the first two rows, or as many as there are */
    static List<String> of(Origin origin, List<Line> first, @Nullable Line last, Reading reading) {
        List<String> notes = new ArrayList<>();
        if (first.size() > 1 && looksLikeUnits(first.get(0), first.get(1))) {
            notes.add(note(origin, first.get(0), "units") + "; a filter step can remove it");
        }
        if (last != null && last.labels().stream().limit(1).anyMatch(TOTAL.asMatchPredicate())) {
            if (reading.format().skipLastRows() == null
                    && last.labels().stream().skip(1).anyMatch(DIGIT.asPredicate())) {
                throw origin.failure(
                        FileError.AMBIGUOUS_FILE,
                        last.number(),
                        "it looks like a row of totals, which would count every amount twice; set format.skipLastRows to 1 to leave it out, or to 0 if it is data");
            }
            notes.add(note(origin, last, "totals") + "; format.skipLastRows leaves it out");
        }
        return notes;
    }

    private static boolean looksLikeUnits(Line row, Line next) {
        return row.label(0).isEmpty()
                && IntStream.range(0, row.width())
                        .filter(index -> !row.label(index).isEmpty())
                        .allMatch(index -> !DIGIT.matcher(row.label(index)).find()
                                && Titles.NUMBER.matcher(next.label(index)).matches());
    }

    private static String note(Origin origin, Line line, String kind) {
        return "%s, %s %s looks like a row of %s and was read as data"
                .formatted(origin.name(), origin.unit(), line.number(), kind);
    }
}
