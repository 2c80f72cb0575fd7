package dev.millrace.extract.file.format;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.extract.SourceFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where the table of a CSV file or a sheet starts, and which of its cells are columns. */
final class Header {
    private final Line line;
    private final boolean named;
    private final List<String> names = new ArrayList<>();
    private final int[] positions;
    private final List<Line> firstRows;

    /** Whether a delimiter ends every row but the header. In some rows only, it would betray a value that lacks quotes. */
    private final boolean overhung;

    private Header(Origin origin, List<Line> table, boolean named) {
        this.line = table.get(0);
        this.named = named;
        firstRows = table.stream().skip(named ? 1 : 0).limit(2).toList();
        overhung = named && table.size() > 1 && table.stream().skip(1).allMatch(row -> row.overhangs(line));
        line.check(origin);
        Limits.checkColumns(line.width(), origin, line.number());
        // Data frames are saved with a first column that has no name.
        boolean indexed = table.stream().anyMatch(row -> !row.label(0).isEmpty());
        positions = IntStream.range(0, line.width())
                .filter(index -> !named || !line.label(index).isEmpty() || (index == 0 && indexed))
                .toArray();
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (int position : positions) {
            String name = named && !line.label(position).isEmpty() ? line.label(position) : "column_" + (position + 1);
            if (!seen.add(name)) {
                throw origin.failure(
                        FileError.INVALID_HEADER,
                        line.number(),
                        "column %s repeats the name '%s' (letter case does not count); rename it, or set format.skipRows or format.header if this is not the header"
                                .formatted(position + 1, name));
            }
            names.add(name);
        }
    }

    /** @param sample the first lines after {@code skipRows} that are not blank */
    static Header find(Origin origin, List<Line> sample, SourceFormat format, boolean readsLikeProse) {
        if (sample.isEmpty()) {
            throw origin.failure(
                    FileError.EMPTY_FILE,
                    "it is empty; even a file with no rows needs a header, so check what wrote it, and format.skipRows");
        }
        int index = index(sample, format);
        if (Titles.isDoubtful(sample, index, readsLikeProse)) {
            long start = sample.get(index).number();
            throw origin.failure(
                    FileError.AMBIGUOUS_FILE,
                    start,
                    "it has more cells than %s %s, which may be a title or the header; for a title set format.skipRows to %s, else set it to 0 and put quotes around values that hold the delimiter"
                            .formatted(origin.unit(), sample.get(0).number(), start - 1));
        }
        if (index == 0 && looksForTitles(format) && Titles.mayHideHeader(sample)) {
            long start = sample.get(1).number();
            throw origin.failure(
                    FileError.AMBIGUOUS_FILE,
                    start,
                    "it looks like a header, and so does %s %s; if that is a title set format.skipRows to %s, else set it to 0"
                            .formatted(origin.unit(), sample.get(0).number(), start - 1));
        }
        return new Header(origin, sample.subList(index, sample.size()), format.hasHeader());
    }

    static int index(List<Line> sample, SourceFormat format) {
        return looksForTitles(format) ? Titles.headerIndex(sample) : 0;
    }

    private static boolean looksForTitles(SourceFormat format) {
        return format.hasHeader() && format.skipRows() == null;
    }

    /** The header, or in a file without one the first row. */
    Line line() {
        return line;
    }

    List<Line> firstRows() {
        return firstRows;
    }

    boolean isNamed() {
        return named;
    }

    List<Column> columns() {
        return names.stream().map(Column::text).toList();
    }

    boolean keepsEveryCell() {
        return positions.length == mostWidth();
    }

    /** The least number of cells in a row: empty columns at the end may be left off. */
    int leastWidth() {
        return overhung ? mostWidth() : positions[positions.length - 1] + 1;
    }

    int mostWidth() {
        return line.width() + (overhung ? 1 : 0);
    }

    /** Where a column's cell stands in a row. */
    int position(int column) {
        return positions[column];
    }

    /** The cells of a row that stand in columns. All the others must be empty. */
    @Nullable
    String[] select(Line row, Origin origin) {
        if (keepsEveryCell()) {
            return row.cells();
        }
        @Nullable String[] kept = new String[positions.length];
        int next = 0;
        for (int index = 0; index < row.width(); index++) {
            if (next < positions.length && positions[next] == index) {
                kept[next++] = row.cells()[index];
            } else if (!row.label(index).isEmpty()) {
                throw origin.failure(
                        FileError.INVALID_HEADER,
                        row.number(),
                        "column %s has a value but no name in %s %s; name it, or set format.skipRows if the header is further down"
                                .formatted(index + 1, origin.unit(), line.number()));
            }
        }
        return kept;
    }
}
