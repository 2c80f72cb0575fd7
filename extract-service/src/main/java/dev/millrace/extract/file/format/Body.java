package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.store.RowWriter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    private long blankLines;
    private @Nullable Line last;

    Body(Origin origin, Header header, Reading reading, String adviceIfRagged) {
        typing = new Typing(origin, header.columns(), reading);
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
                write(waiting.remove(), out);
            }
        }
    }

    private void write(Line line, RowWriter out) {
        check(line);
        out.write(typing.convert(
                header.select(line, origin), column -> line.isTyped(header.position(column)), line.number()));
        last = line;
    }

    /** The skipped lines are those above and below the table, and the blank ones in it. */
    Table finish(Dataset rows) {
        return new Table(
                origin,
                rows,
                header.line().number() - 1 + blankLines + waiting.size(),
                Oddities.of(origin, header.firstRows(), last, reading));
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
