package dev.millrace.extract.file.format;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rows that may be data, or units and totals. */
final class Oddities {
    /** A row of totals is looked for among so many last rows, since remarks may follow it. */
    static final int LAST_ROWS = 4;

    private static final Pattern TOTAL =
            Pattern.compile("(grand |sub-?)?(totals?|sum)( ?[:(].*| (for|of) .*)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern DIGIT = Pattern.compile("\\d");

    private Oddities() {}

    /** @param first the first two rows, or as many as there are */
    static List<String> of(Origin origin, List<Line> first, List<Line> last, Reading reading) {
        List<String> notes = new ArrayList<>();
        if (first.size() > 1 && looksLikeUnits(first.get(0), first.get(1))) {
            notes.add(note(origin, first.get(0), "units") + "; a filter step can remove it");
        }
        refuseTotals(origin, last, reading);
        totalsIn(last)
                .ifPresent(index ->
                        notes.add(note(origin, last.get(index), "totals") + "; format.skipLastRows leaves it out"));
        return notes;
    }

    /** @param last the rows that end a table */
    static void refuseTotals(Origin origin, List<Line> last, Reading reading) {
        if (reading.format().skipLastRows() == null) {
            totalsIn(last).ifPresent(index -> {
                throw origin.failure(
                        FileError.AMBIGUOUS_FILE,
                        last.get(index).number(),
                        "it looks like a row of totals, which would count every amount twice; set format.skipLastRows to %s to end the table above it, or to 0 if it is data"
                                .formatted(last.size() - index));
            });
        }
    }

    /** The first row of totals below which there are only further totals and remarks. */
    private static OptionalInt totalsIn(List<Line> last) {
        return IntStream.range(0, last.size())
                .filter(index -> isTotals(last.get(index))
                        && last.stream().skip(index).allMatch(row -> isTotals(row) || isRemark(row)))
                .findFirst();
    }

    private static boolean isTotals(Line row) {
        List<String> labels = row.labels();
        return row.sums()
                || (labels.stream()
                                .filter(Titles.NUMBER.asMatchPredicate().negate())
                                .limit(1)
                                .anyMatch(TOTAL.asMatchPredicate())
                        && labels.stream()
                                .filter(TOTAL.asMatchPredicate().negate())
                                .anyMatch(DIGIT.asPredicate()));
    }

    private static boolean isRemark(Line row) {
        return row.labels().stream().noneMatch(Titles.NUMBER.asMatchPredicate())
                || row.label(0).endsWith(":");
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
