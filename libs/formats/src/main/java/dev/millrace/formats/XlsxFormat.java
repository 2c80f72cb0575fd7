package dev.millrace.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.Datasets;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.ProgressStream;
import dev.millrace.store.RowReader;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A workbook with one sheet. It is written directly, with inline strings, so that memory stays flat; the streaming
 * libraries drop control characters or keep every string.
 */
public record XlsxFormat(@Nullable Boolean header) implements FileFormat {
    public static final int MAX_CELL_CHARS = 32_767;
    private static final int MAX_ROWS = 1_048_576;
    private static final int MAX_COLUMNS = 16_384;
    private static final int MAX_SHEET_NAME = 31;

    /** Each fixed part of the package, and the resource that holds it. */
    private static final List<Map.Entry<String, String>> PARTS = List.of(
            Map.entry("[Content_Types].xml", "content-types.xml"),
            Map.entry("_rels/.rels", "package-relations.xml"),
            Map.entry("xl/workbook.xml", "workbook.xml"),
            Map.entry("xl/_rels/workbook.xml.rels", "workbook-relations.xml"),
            Map.entry("xl/styles.xml", "styles.xml"));

    @Override
    public String mediaType() {
        return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    }

    @Override
    public void write(String name, Dataset dataset, Datasets datasets, Execution execution, OutputStream out)
            throws IOException {
        write(name, dataset, datasets, execution, ZipWriter.ZIP64_BYTES, out);
    }

    /** A sheet that may reach {@code largeBytes} is measured first, since its entry's header has to say so. */
    void write(String name, Dataset dataset, Datasets datasets, Execution execution, long largeBytes, OutputStream out)
            throws IOException {
        boolean hasHeader = requireNonNullElse(header, true);
        int room = hasHeader ? MAX_ROWS - 1 : MAX_ROWS;
        if (dataset.rows() > room || dataset.columns().size() > MAX_COLUMNS) {
            throw new Failure(
                    FormatError.SHEET_TOO_LARGE,
                    "'%s' has %s rows and %s columns, and a sheet holds %s and %s; narrow it in a step, or publish it as csv or parquet"
                            .formatted(name, dataset.rows(), dataset.columns().size(), room, MAX_COLUMNS));
        }
        ObjectStore.Content sheet = entry -> {
            try (RowReader rows = datasets.rows(dataset)) {
                new Sheet(name, dataset.columns(), entry).write(hasHeader, rows);
            }
        };
        CountingOutputStream measured = new CountingOutputStream(OutputStream.nullOutputStream());
        if (Sheet.mostBytes(dataset) >= largeBytes) {
            sheet.writeTo(new ProgressStream(measured, execution, "Measuring the sheet of " + name));
        }
        pack(name, measured.getByteCount() >= largeBytes, sheet, out);
    }

    /** Takes no more rows and columns than a sheet holds, and far less than 4 GiB, spelled as in a dataset. */
    public static void write(
            String name, List<Column> columns, boolean header, Iterable<@Nullable String[]> rows, OutputStream out)
            throws IOException {
        pack(name, false, entry -> new Sheet(name, columns, entry).write(header, rows), out);
    }

    private static void pack(String name, boolean large, ObjectStore.Content sheet, OutputStream out)
            throws IOException {
        String sheetName =
                name.substring(0, Math.min(name.length(), MAX_SHEET_NAME)).replaceAll("[^\\p{L}\\p{N} .-]", "_");
        try (ZipWriter zip = new ZipWriter(out, LocalDateTime.of(2000, 1, 1, 0, 0))) {
            for (Map.Entry<String, String> part : PARTS) {
                String xml =
                        IOUtils.resourceToString("xlsx/" + part.getValue(), UTF_8, XlsxFormat.class.getClassLoader());
                zip.add(
                        part.getKey(),
                        entry -> entry.write(xml.replace("{sheet}", sheetName).getBytes(UTF_8)));
            }
            zip.add("xl/worksheets/sheet1.xml", large, sheet);
        }
    }
}
