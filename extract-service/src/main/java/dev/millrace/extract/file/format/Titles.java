package dev.millrace.extract.file.format;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a table's header from the titles and remarks above it. In doubt, the first line is the header. */
final class Titles {
    /** The lines that a decision rests on. */
    static final int SAMPLE_LINES = 60;

    private static final int MOST_TITLES = 20;
    private static final Pattern LETTER = Pattern.compile("\\p{L}");

    /** Words, or one of the few other things that head a column: a sign, a year or a date. */
    private static final Pattern NAME =
            Pattern.compile("\\p{L}|^[#%]$|^(\\d\\d?[-/.]){0,2}(19|20)\\d\\d([-/.]\\d\\d?){0,2}$");

    private static final Pattern ONE_WORD = Pattern.compile("[\\p{L}\\p{N}_.-]+");

    private static final Pattern CODE = Pattern.compile("[\\d@]");
    static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.,]*");

    private Titles() {}

    /** @param sample the first lines that are not blank */
    static int headerIndex(List<Line> sample) {
        for (int index = Math.min(sample.size() - 1, MOST_TITLES); index > 0; index--) {
            if (areTitles(sample, index)
                    && startsTable(sample.subList(index, sample.size()), followsGap(sample, index))) {
                return index;
            }
        }
        return 0;
    }

    /** Whether the supposed title may as well head a single column whose values hold the delimiter. */
    static boolean isDoubtful(List<Line> sample, int headerIndex, boolean readsLikeProse) {
        if (headerIndex == 0 || followsGap(sample, headerIndex) || isRemark(sample.get(0))) {
            return false;
        }
        return readsLikeProse
                || headerIndex == sample.size() - 1
                || ONE_WORD.matcher(String.join(" ", sample.get(0).labels())).matches();
    }

    /** Whether the first line may be a title as wide as the table: after a gap come names, and below one of them only numbers. */
    static boolean mayHideHeader(List<Line> sample) {
        if (sample.size() > 2 && sample.stream().allMatch(line -> line.labels().size() == 1)) {
            return mayHideOnlyName(
                    sample.stream().map(line -> line.labels().get(0)).toList(), followsGap(sample, 1));
        }
        if (sample.size() < 3 || !followsGap(sample, 1)) {
            return false;
        }
        Line second = sample.get(1);
        return second.labels().size() == sample.get(0).width()
                && areNames(second.labels())
                && IntStream.range(0, second.width())
                        .filter(index -> LETTER.matcher(second.label(index)).find())
                        .anyMatch(index -> sample.stream()
                                .skip(2)
                                .allMatch(
                                        row -> NUMBER.matcher(row.label(index)).matches()));
    }

    /** In one column: several words, then a name that a gap sets apart, or below which all are codes or addresses. */
    private static boolean mayHideOnlyName(List<String> values, boolean afterGap) {
        return !ONE_WORD.matcher(values.get(0)).matches()
                && LETTER.matcher(values.get(1)).find()
                && !CODE.matcher(values.get(1)).find()
                && (afterGap || values.stream().skip(2).allMatch(CODE.asPredicate()));
    }

    private static boolean areTitles(List<Line> sample, int header) {
        for (Line line : sample.subList(0, header)) {
            List<String> labels = line.labels();
            boolean minor = labels.size() == 1 || labels.get(0).endsWith(":");
            boolean setApart =
                    isRemark(line) || followsGap(sample, header) || (isProse(line) && !isProse(sample.get(header)));
            if (!minor
                    && !(setApart && labels.size() < sample.get(header).labels().size())) {
                return false;
            }
        }
        return true;
    }

    /** With no gap above it, a line among rows of one value is more likely a row with a stray second one. */
    private static boolean startsTable(List<Line> lines, boolean afterGap) {
        Line header = lines.get(0);
        long fitting = lines.stream()
                .filter(line -> line.fits(header) && (afterGap || line.labels().size() > 1))
                .count();
        return areNames(header.labels()) && 2 * fitting > lines.size();
    }

    private static boolean areNames(List<String> labels) {
        return labels.size() > 1
                && LETTER.matcher(labels.get(0)).find()
                && !labels.get(0).endsWith(":")
                && labels.stream().allMatch(NAME.asPredicate());
    }

    /** As in "Sales, by region", where a space follows each delimiter. */
    private static boolean isProse(Line line) {
        return Arrays.stream(line.cells()).skip(1).filter(Objects::nonNull).allMatch(cell -> cell.startsWith(" "));
    }

    private static boolean isRemark(Line line) {
        return line.labels().get(0).startsWith("#");
    }

    private static boolean followsGap(List<Line> sample, int index) {
        return sample.get(index).number() > sample.get(index - 1).number() + 1;
    }
}
