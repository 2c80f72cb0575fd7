package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Reads one sheet of a workbook. Rows stream; only the workbook's table of shared texts is held in memory. */
final class XlsxFile {
    /** Megabytes of shared texts that all the workbooks being read may hold together. */
    private static final Semaphore SHARED_TEXT = new Semaphore(Limits.SHARED_TEXT_MB, true);

    private static final String KIND = "an xlsx workbook";

    private record Candidate(Sheet sheet, Origin origin, List<Line> sample) {
        int width() {
            return sample.stream().mapToInt(Line::width).max().orElse(0);
        }

        int mostValues() {
            return sample.stream().mapToInt(line -> line.labels().size()).max().orElse(0);
        }
    }

    private final Origin file;
    private final Reading reading;

    private XlsxFile(Origin file, Reading reading) {
        this.file = file;
        this.reading = reading;
    }

    static Table read(Origin origin, Path path, Reading reading) throws IOException {
        int sharedMegabytes = 0;
        boolean styled = false;
        // The workbook library checks neither sizes nor checksums, so every part is unpacked once beforehand.
        try (ZipArchive zip = ZipArchive.open(origin, path, KIND)) {
            for (ZipArchiveEntry entry : zip.entries()) {
                String name = entry.getName().toLowerCase(Locale.ROOT);
                styled |= name.endsWith("styles.xml");
                sharedMegabytes += name.contains("sharedstrings") ? (int) (entry.getSize() >> 20) : 0;
                if (sharedMegabytes >= Limits.SHARED_TEXT_MB) {
                    throw origin.failure(
                            FileError.FILE_LIMIT_EXCEEDED,
                            "its distinct texts unpack to %s MB or more; save the sheet as CSV"
                                    .formatted(Limits.SHARED_TEXT_MB));
                }
                try (InputStream in = zip.read(entry)) {
                    IOUtils.consume(in);
                }
            }
        }
        SHARED_TEXT.acquireUninterruptibly(sharedMegabytes);
        try (ReadableWorkbook workbook = new ReadableWorkbook(path.toFile(), new ReadingOptions(styled, false))) {
            return new XlsxFile(origin, reading).read(workbook);
        } catch (Failure e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw origin.damaged(KIND, e);
        } finally {
            SHARED_TEXT.release(sharedMegabytes);
        }
    }

    private Table read(ReadableWorkbook workbook) throws IOException {
        Candidate chosen = choose(workbook);
        Origin origin = chosen.origin();
        int width = chosen.width();
        List<Line> sample = chosen.sample().stream()
                .map(line -> new Line(line.number(), Arrays.copyOf(line.cells(), width)))
                .toList();
        Header header = Header.find(origin, sample, reading.format(), false);
        Body body = new Body(origin, header, reading, "name every column that has values");
        SheetCells cells = new SheetCells(origin);
        try (Stream<Row> rows = chosen.sheet().openStream()) {
            Dataset dataset = reading.storeRows(
                    origin,
                    body.columns(),
                    out -> body.copy(rows.map(row -> cells.line(row, width)).iterator(), out, reading.rowLimit()));
            return body.finish(dataset);
        }
    }

    /** Sheets of notes, which have a single column, count only if there is nothing else. */
    private Candidate choose(ReadableWorkbook workbook) throws IOException {
        String wanted = reading.format().sheet();
        List<Candidate> candidates = new ArrayList<>();
        for (Sheet sheet : workbook.getSheets().toList()) {
            if (wanted == null
                    ? sheet.getVisibility() == SheetVisibility.VISIBLE
                    : sheet.getName().equalsIgnoreCase(wanted)) {
                candidates.add(sample(sheet));
            }
        }
        if (candidates.isEmpty()) {
            throw file.failure(
                    FileError.FILE_NOT_FOUND,
                    "there is no such sheet; set format.sheet to one of "
                            + workbook.getSheets().map(Sheet::getName).toList());
        }
        int least = Math.min(
                2, candidates.stream().mapToInt(Candidate::mostValues).max().orElse(0));
        List<Candidate> tables =
                candidates.stream().filter(each -> each.mostValues() >= least).toList();
        if (tables.size() > 1 && least > 0) {
            throw file.failure(
                    FileError.AMBIGUOUS_FILE,
                    "several sheets hold a table; set format.sheet to one of "
                            + tables.stream()
                                    .map(each -> each.sheet().getName())
                                    .toList());
        }
        return tables.get(0);
    }

    private Candidate sample(Sheet sheet) throws IOException {
        Origin origin = new Origin("%s, sheet '%s'".formatted(file.name(), sheet.getName()), "row");
        SheetCells cells = new SheetCells(origin);
        int skipRows = requireNonNullElse(reading.format().skipRows(), 0);
        try (Stream<Row> rows = sheet.openStream()) {
            return new Candidate(
                    sheet,
                    origin,
                    rows.map(row -> cells.line(row, 0))
                            .filter(line ->
                                    line.number() > skipRows && !line.labels().isEmpty())
                            .limit(Titles.SAMPLE_LINES)
                            .toList());
        }
    }
}
