package dev.millrace.extract.file.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.extract.SourceFormat;
import dev.millrace.store.RowWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads delimited text in one pass. Its first lines settle the delimiter and the header. */
final class CsvFile {
    private static final int SAMPLE_BYTES = 2 * 1024 * 1024;

    private final Origin origin;
    private final Reading reading;
    private final byte[] start;
    private final Text rest;
    private final CsvSample sample;
    private final Header header;
    private final Body body;

    private CsvFile(Origin origin, byte[] start, Text text, Reading reading) throws IOException {
        this.origin = origin;
        this.reading = reading;
        this.start = start;
        if (reading.format().type() == null) {
            Signatures.requireCsv(origin, start);
        }
        rest = text;
        sample = CsvSample.of(
                origin,
                IOUtils.toString(new Text(new ByteArrayInputStream(start), text.charset()).reader()),
                start.length < SAMPLE_BYTES,
                reading.format());
        header = sample.header(origin);
        body = new Body(
                origin,
                header,
                reading,
                new Notation(reading.format(), sample.delimiter().startsWith(";")),
                "put quotes around values that hold %s, fill in missing cells, set format.delimiter if it is another"
                        .formatted(sample.shownDelimiter()));
    }

    static Table read(SourceFile file, Reading reading) throws IOException {
        try (InputStream in = file.open()) {
            Text text = Text.of(CloseShieldInputStream.wrap(in), reading.format());
            byte[] start = text.bytes().readNBytes(SAMPLE_BYTES);
            return start.length == 0 && file.isPart()
                    ? Table.empty(file.origin())
                    : new CsvFile(file.origin(), start, text, reading).read();
        }
    }

    private Table read() {
        Dataset rows = reading.storeBytes(origin, body.columns(), out -> {
            int secondLine = isPlain() ? endOfPlainHeader() : 0;
            if (secondLine == 0) {
                return parse(from(0), 0, out);
            }
            CleanRows clean = new CleanRows(
                    from(secondLine),
                    sample.delimiter().charAt(0),
                    Arrays.asList(header.line().cells()),
                    start.length);
            long copied = clean.copyTo(out);
            sample.lines().stream()
                    .skip(1)
                    .filter(row -> row.number() <= clean.lines() + 1)
                    .forEach(body::observe);
            return copied + parse(clean.rest(), clean.lines() + 1, out);
        });
        return body.finish(rows);
    }

    private long parse(InputStream bytes, long linesBefore, OutputStream out) throws IOException {
        try (RowWriter rows = new RowWriter(out)) {
            body.copy(
                    new CsvLines(
                            origin,
                            new Text(bytes, rest.charset()).reader(),
                            sample.delimiter(),
                            sample.isUnevenlyPadded(),
                            reading.format(),
                            linesBefore),
                    rows,
                    reading.rowLimit());
            return rows.rows();
        }
    }

    private boolean isPlain() {
        SourceFormat format = reading.format();
        return rest.charset().equals(UTF_8)
                && sample.delimiter().getBytes(UTF_8).length == 1
                && requireNonNullElse(format.quote(), "\"").equals("\"")
                && !sample.isUnevenlyPadded()
                && header.isNamed()
                && header.line().number() == 1
                && header.keepsEveryCell()
                && reading.types().isEmpty()
                && requireNonNullElse(format.skipLastRows(), 0) <= 1
                && !reading.isLimited();
    }

    /** Where the second line starts, if the header is all of the first; else 0. */
    private int endOfPlainHeader() {
        String line = new String(start, ISO_8859_1).lines().findFirst().orElse("");
        boolean oneLine = Arrays.stream(header.line().cells())
                .allMatch(cell -> cell != null && !cell.contains("\n") && !cell.contains("\r"));
        int end = line.length() < start.length && start[line.length()] == '\r' ? line.length() + 1 : line.length();
        return oneLine && end < start.length && start[end] == '\n' ? end + 1 : 0;
    }

    private InputStream from(int offset) {
        return new SequenceInputStream(new ByteArrayInputStream(start, offset, start.length - offset), rest.bytes());
    }
}
