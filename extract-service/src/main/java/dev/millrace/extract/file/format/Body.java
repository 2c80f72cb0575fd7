package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.store.RowWriter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** Copies the rows below a header. It skips and counts blank lines, and refuses lines that don't fit. */
final class Body {
    /** DOS programs, and {@code copy a+b} to this day, end a file with it. */
    private static final String END_OF_FILE_MARK = "\u001a";

    private final Origin origin;
    private final Header header;
    private final Typing typing;
    private final String adviceIfRagged;
    private final Reading reading;
    /** The newest rows, which wait until it is known that they are not the last. */
    private final Deque<Line> waiting = new ArrayDeque<>();

    private final Deque<Line> last = new ArrayDeque<>();
    private long blankLines;

    Body(Origin origin, Header header, Reading reading, Notation notation, String adviceIfRagged) {
        typing = new Typing(origin, header.columns(), reading, notation);
        this.reading = reading;
        this.origin = origin;
        this.header = header;
        this.adviceIfRagged = adviceIfRagged;
    }

    List<Column> columns() {
        return typing.columns();
    }

    /** The lines may start above the table. */
    void copy(Iterator<Line> lines, RowWriter out, long rowLimit) {
        long first = header.line().number() + (header.isNamed() ? 1 : 0);
        while (out.rows() < rowLimit && lines.hasNext()) {
            Line line = lines.next();
            if (line.number() < first) {
                continue;
            }
            if (isBlank(line)) {
                blankLines++;
                continue;
            }
            waiting.add(line);
            if (waiting.size() > requireNonNullElse(reading.format().skipLastRows(), 0)) {
                try {
                    write(waiting.remove(), out);
                } catch (Failure misfit) {
                    refuseTotals(lines);
                    throw misfit;
                }
            }
        }
    }

    /** Takes note of a row that was copied unparsed. */
    void observe(Line row) {
        typing.observe(row.cells());
    }

    private void write(Line line, RowWriter out) {
        remember(line);
        check(line);
        out.write(typing.convert(
                header.select(line, origin), column -> line.isTyped(header.position(column)), line.number()));
    }

    private void remember(Line line) {
        last.add(line);
        if (last.size() > Oddities.LAST_ROWS) {
            last.remove();
        }
    }

    /** Totals, and the remarks below them, seldom fit a table's width and types. That is not the thing to mend. */
    private void refuseTotals(Iterator<Line> below) {
        for (int rows = 1; rows < Oddities.LAST_ROWS && below.hasNext(); ) {
            Line line = below.next();
            if (!isBlank(line)) {
                remember(line);
                rows++;
            }
        }
        if (!below.hasNext()) {
            Oddities.refuseTotals(origin, List.copyOf(last), reading);
        }
    }

    /** The skipped lines are those above and below the table, and the blank ones in it. */
    Table finish(Dataset rows) {
        return new Table(
                origin,
                new Dataset(typing.judgedColumns(), rows.parts()),
                header.line().number() - 1 + blankLines + waiting.size(),
                Oddities.of(
                        origin,
                        header.firstRows(),
                        rows.rows() < reading.rowLimit() ? List.copyOf(last) : List.of(),
                        reading));
    }

    private boolean isBlank(Line line) {
        return line.isAllNull()
                || (line.width() == 1
                        && header.leastWidth() > 1
                        && (line.label(0).isEmpty() || line.label(0).equals(END_OF_FILE_MARK)));
    }

    private void check(Line line) {
        line.check(origin);
        Line top = header.line();
        if (line.width() > header.mostWidth() || line.width() < header.leastWidth()) {
            throw origin.failure(
                    FileError.RAGGED_ROW,
                    line.number(),
                    "it has %s %s where the %s has %s; %s, or set format.skipRows if the table starts further down"
                            .formatted(
                                    line.width(),
                                    line.width() == 1 ? "cell" : "cells",
                                    header.isNamed() && header.mostWidth() == top.width() ? "header" : "first row",
                                    header.mostWidth(),
                                    adviceIfRagged));
        }
        if (header.isNamed() && top.width() > 1 && Arrays.equals(line.cells(), top.cells())) {
            throw origin.failure(
                    FileError.INVALID_HEADER,
                    line.number(),
                    "it repeats the header; remove it, or supply the parts as separate files and match them with a pattern");
        }
    }
}
