package dev.millrace.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import dev.millrace.store.Datasets;
import dev.millrace.store.FolderStore;
import dev.millrace.testing.RecordingExecution;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With a lower limit than 4 GiB, which would take a minute to reach. */
class LargeSheetTest {
    private static final String SHEET = "xl/worksheets/sheet1.xml";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "1", "\u0001\u0001\u0001\u0001\u0001\u0001\u0001\u0001\u0001\u0001\u0001\u0001 "})
    void onlyASheetThatReachesTheLimitAsksForZip64(String value) throws IOException {
        Datasets datasets = new Datasets(new FolderStore(folder));
        Part part = datasets.writePart("part", out -> {
            out.write((value + "," + value + "\n").repeat(100).getBytes(UTF_8));
            return 100;
        });
        Dataset dataset = new Dataset(List.of(new Column("a", "text"), new Column("b", "integer")), List.of(part));
        byte[] small = workbook(dataset, datasets, ZipWriter.ZIP64_BYTES);
        long size = sheetOf(small).length;
        byte[] large = workbook(dataset, datasets, size);

        assertThat(List.of(versionOfSheet(small), versionOfSheet(large))).containsExactly(20, 45);
        assertThat(sheetOf(large)).isEqualTo(sheetOf(small));
        assertThat(workbook(dataset, datasets, size + 1)).isEqualTo(small);
    }

    private byte[] workbook(Dataset dataset, Datasets datasets, long largeBytes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new XlsxFormat(null).write("rows", dataset, datasets, new RecordingExecution(folder), largeBytes, out);
        return out.toByteArray();
    }

    private byte[] sheetOf(byte[] workbook) throws IOException {
        try (ZipFile zip =
                new ZipFile(Files.write(folder.resolve("book.xlsx"), workbook).toFile())) {
            return zip.getInputStream(zip.getEntry(SHEET)).readAllBytes();
        }
    }

    /** The version is 26 bytes before the name in a local header. */
    private static int versionOfSheet(byte[] workbook) {
        return workbook[new String(workbook, ISO_8859_1).indexOf(SHEET) - 26];
    }
}
