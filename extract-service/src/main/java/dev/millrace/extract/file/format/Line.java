package dev.millrace.extract.file.format;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One record as a file holds it, with the number of the line on which it starts. */
final class Line {
    private static final Pattern PADDING = Pattern.compile("^[\\h\\v\\uFEFF]++|(?<![\\h\\v])[\\h\\v]++$");

    private final long number;
    private final @Nullable String[] cells;
    private final IntPredicate typed;
    private final boolean sums;

    Line(long number, @Nullable String[] cells) {
        this(number, cells, index -> false, false);
    }

    /**
     * @param typed which cells the file holds as numbers or dates, not as text
     * @param sums whether a formula in it adds up its own column
     */
    Line(long number, @Nullable String[] cells, IntPredicate typed, boolean sums) {
        this.sums = sums;
        this.typed = typed;
        this.number = number;
        this.cells = cells;
    }

    long number() {
        return number;
    }

    @Nullable
    String[] cells() {
        return cells;
    }

    int width() {
        return cells.length;
    }

    boolean isTyped(int index) {
        return typed.test(index);
    }

    boolean sums() {
        return sums;
    }

    /** Whether it has the header's cells and then a delimiter with nothing after it. */
    boolean overhangs(Line header) {
        return cells.length == header.width() + 1 && cells[header.width()] == null;
    }

    boolean fits(Line header) {
        return cells.length == header.width() || overhangs(header);
    }

    /** A cell read as a name: without the spaces around it, and empty where there is none. */
    String label(int index) {
        String cell = index < cells.length ? cells[index] : null;
        return cell == null ? "" : PADDING.matcher(cell).replaceAll("");
    }

    /** The labels that are not empty. */
    List<String> labels() {
        return IntStream.range(0, cells.length)
                .mapToObj(this::label)
                .filter(label -> !label.isEmpty())
                .toList();
    }

    boolean isAllNull() {
        for (String cell : cells) {
            if (cell != null) {
                return false;
            }
        }
        return true;
    }

    /** Throws unless a dataset can hold the cells. */
    void check(Origin origin) {
        long chars = 0;
        for (String cell : cells) {
            if (cell != null) {
                chars += cell.length();
                if (cell.indexOf(Text.UNDECODABLE) >= 0) {
                    throw Text.undecodable(origin, number);
                }
                if (cell.length() > Limits.CELL_CHARS || chars > Limits.ROW_CHARS) {
                    throw Limits.tooLong(origin, number);
                }
            }
        }
    }
}
