package dev.millrace.extract.file.format;

import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.failure.Failure;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The first lines of a CSV file that are not blank, as one delimiter splits them. */
record CsvSample(String delimiter, List<Line> lines, SourceFormat format) {
    /** Of two that fit equally well the earlier wins, so a space after every delimiter is taken for padding. */
    private static final List<String> USUAL_DELIMITERS = List.of(", ", ",", "; ", ";", "\t", " | ", "|");

    private static final Comparator<CsvSample> BY_FIT = Comparator.comparingLong(CsvSample::fittingLines)
            .thenComparingInt(CsvSample::width)
            .thenComparing(CsvSample::isOverhung);

    /**
     * Finds the delimiter that makes the most lines as wide as the header.
     *
     * @param whole whether the text is all of the file
     */
    static CsvSample of(Origin origin, String text, boolean whole, SourceFormat format) {
        if (format.delimiter() != null) {
            return split(origin, text, whole, format.delimiter(), format);
        }
        List<CsvSample> tables = new ArrayList<>();
        for (String delimiter : USUAL_DELIMITERS) {
            if (text.contains(delimiter)) {
                tryToSplit(origin, text, whole, delimiter, format)
                        .filter(sample -> sample.width() > 1)
                        .ifPresent(tables::add);
            }
        }
        if (tables.isEmpty()) {
            return split(origin, text, whole, ",", format);
        }
        CsvSample best = Collections.max(tables, BY_FIT);
        for (CsvSample other : tables) {
            if (BY_FIT.compare(best, other) == 0 && !best.delimiter.trim().equals(other.delimiter.trim())) {
                throw origin.failure(
                        FileError.AMBIGUOUS_FILE,
                        best.lines.get(0).number(),
                        "%s and %s both fit as the delimiter; set format.delimiter"
                                .formatted(best.shownDelimiter(), other.shownDelimiter()));
            }
        }
        return best;
    }

    Header header(Origin origin) {
        if (format.delimiter() == null && width() == 1 && lines.get(0).label(0).contains("\u0001")) {
            throw origin.failure(
                    FileError.AMBIGUOUS_FILE,
                    lines.get(0).number(),
                    "it has Hive's delimiter, and Hive writes no header; set format.delimiter to \"\\u0001\", and format.header to false");
        }
        return Header.find(origin, lines, format, delimiter.endsWith(" "));
    }

    /** Whether a space follows each delimiter of the header, but only some of those in the rows. */
    boolean isUnevenlyPadded() {
        int header = Header.index(lines, format);
        return format.delimiter() == null
                && delimiter.matches("[,;|]")
                && laterCells(lines.get(header)).allMatch(cell -> cell.startsWith(" "))
                && laterCells(lines.get(header)).findAny().isPresent()
                && lines.stream()
                        .skip(header + 1)
                        .flatMap(CsvSample::laterCells)
                        .anyMatch(cell -> cell.startsWith(" "));
    }

    private static Stream<String> laterCells(Line line) {
        return Arrays.stream(line.cells()).skip(1).filter(Objects::nonNull);
    }

    String shownDelimiter() {
        return delimiter.equals("\t") ? "a tab" : "'" + delimiter + "'";
    }

    private static Optional<CsvSample> tryToSplit(
            Origin origin, String text, boolean whole, String delimiter, SourceFormat format) {
        try {
            return Optional.of(split(origin, text, whole, delimiter, format));
        } catch (Failure notWithThisDelimiter) {
            return Optional.empty();
        }
    }

    /** A broken line ends the sample; reading the whole file comes to it again, and reports it. */
    private static CsvSample split(Origin origin, String text, boolean whole, String delimiter, SourceFormat format) {
        List<Line> lines = new ArrayList<>();
        try {
            Iterator<Line> all = new CsvLines(origin, new StringReader(text), delimiter, false, format, 0);
            while (lines.size() < Titles.SAMPLE_LINES && all.hasNext()) {
                Line line = all.next();
                if (!line.labels().isEmpty() && (whole || lines.isEmpty() || all.hasNext())) {
                    lines.add(line);
                }
            }
        } catch (Failure broken) {
            if (lines.isEmpty()) {
                throw broken;
            }
        }
        return new CsvSample(delimiter, lines, format);
    }

    private int width() {
        return lines.isEmpty() ? 0 : lines.get(Header.index(lines, format)).width();
    }

    /** In "1, 50," only the bare comma sees the last one as a delimiter. */
    private boolean isOverhung() {
        return lines.get(lines.size() - 1).overhangs(lines.get(Header.index(lines, format)));
    }

    private long fittingLines() {
        int header = Header.index(lines, format);
        return lines.stream()
                .skip(header)
                .filter(line -> line.fits(lines.get(header)))
                .count();
    }
}
