package dev.millrace.extract.file.format;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;

/** Reads one sheet of a workbook. Rows stream; only the workbook's table of shared texts is held in memory. */
final class XlsxFile {
    static final String KIND = "an xlsx workbook";

    /** Megabytes of shared texts that all the workbooks being read may hold together. */
    private static final Semaphore SHARED_TEXT = new Semaphore(Limits.SHARED_TEXT_MB, true);

    private static final Pattern SENTENCE = Pattern.compile("\\s\\S+\\s+\\S");

    private record Candidate(Workbook.Sheet sheet, Origin origin, List<Line> sample) {
        int width() {
            return sample.stream().mapToInt(Line::width).max().orElse(0);
        }

        /** A lone cell, or a few lines that each hold one sentence. */
        boolean isRemarks() {
            return sample.size() < Titles.SAMPLE_LINES
                    && sample.stream()
                            .map(Line::labels)
                            .allMatch(cells -> cells.size() == 1
                                    && (sample.size() == 1
                                            || SENTENCE.matcher(cells.get(0)).find()));
        }
    }

    private final Origin file;
    private final Workbook workbook;
    private final Reading reading;

    private XlsxFile(Origin file, Workbook workbook, Reading reading) {
        this.file = file;
        this.workbook = workbook;
        this.reading = reading;
    }

    static Table read(Origin origin, Path path, Reading reading) {
        try (ZipArchive zip = ZipArchive.open(origin, path, KIND)) {
            Workbook workbook = new Workbook(zip);
            int megabytes = (int) (workbook.bytesOfTexts() >> 20);
            if (megabytes >= Limits.SHARED_TEXT_MB) {
                throw origin.failure(
                        FileError.FILE_LIMIT_EXCEEDED,
                        "its distinct texts unpack to %s MB or more; save the sheet as CSV"
                                .formatted(Limits.SHARED_TEXT_MB));
            }
            SHARED_TEXT.acquireUninterruptibly(megabytes);
            try {
                workbook.readTexts();
                return new XlsxFile(origin, workbook, reading).read();
            } finally {
                SHARED_TEXT.release(megabytes);
            }
        } catch (Failure e) {
            throw e;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw origin.damaged(KIND, e);
        }
    }

    private Table read() throws IOException, XMLStreamException {
        List<Candidate> candidates = candidates();
        Candidate chosen = choose(candidates);
        Origin origin = chosen.origin();
        int width = chosen.width();
        List<Line> sample = chosen.sample().stream()
                .map(line -> new Line(line.number(), Arrays.copyOf(line.cells(), width)))
                .toList();
        Body body = new Body(
                origin,
                Header.find(origin, sample, reading.format(), false),
                reading,
                new Notation(reading.format(), false),
                "name every column that has values");
        try (SheetRows rows = new SheetRows(origin, workbook, chosen.sheet(), width)) {
            Table table = body.finish(
                    reading.storeRows(origin, body.columns(), out -> body.copy(rows, out, reading.rowLimit())));
            Stream<String> leftOut = candidates.stream()
                    .filter(other -> !other.sheet().equals(chosen.sheet())
                            && !other.sample().isEmpty())
                    .map(other -> other.origin().name() + " holds only remarks, and was not read");
            return new Table(
                    origin,
                    table.dataset(),
                    table.skippedLines(),
                    Stream.concat(table.notes().stream(), leftOut).toList());
        }
    }

    private List<Candidate> candidates() throws IOException, XMLStreamException {
        String wanted = reading.format().sheet();
        List<Candidate> candidates = new ArrayList<>();
        for (Workbook.Sheet sheet : workbook.sheets()) {
            if (wanted == null ? sheet.visible() : sheet.name().equalsIgnoreCase(wanted)) {
                candidates.add(sample(sheet));
            }
        }
        if (candidates.isEmpty()) {
            throw file.failure(
                    FileError.FILE_NOT_FOUND,
                    "there is no such sheet; set format.sheet to one of "
                            + workbook.sheets().stream()
                                    .map(Workbook.Sheet::name)
                                    .toList());
        }
        return candidates;
    }

    /** Sheets of remarks count only if there is nothing else. */
    private Candidate choose(List<Candidate> candidates) {
        List<Candidate> filled =
                candidates.stream().filter(each -> !each.sample().isEmpty()).toList();
        List<Candidate> tables = filled.stream().allMatch(Candidate::isRemarks)
                ? filled
                : filled.stream().filter(each -> !each.isRemarks()).toList();
        if (tables.size() > 1) {
            throw file.failure(
                    FileError.AMBIGUOUS_FILE,
                    "several sheets hold a table; set format.sheet to one of "
                            + tables.stream().map(each -> each.sheet().name()).toList());
        }
        return (tables.isEmpty() ? candidates : tables).get(0);
    }

    private Candidate sample(Workbook.Sheet sheet) throws IOException, XMLStreamException {
        Origin origin = new Origin("%s, sheet '%s'".formatted(file.name(), sheet.name()), "row");
        int skipRows = requireNonNullElse(reading.format().skipRows(), 0);
        List<Line> sample = new ArrayList<>();
        try (SheetRows rows = new SheetRows(origin, workbook, sheet, 0)) {
            while (sample.size() < Titles.SAMPLE_LINES && rows.hasNext()) {
                Line line = rows.next();
                if (line.number() > skipRows && !line.labels().isEmpty()) {
                    sample.add(line);
                }
            }
        }
        return new Candidate(sheet, origin, sample);
    }
}
