package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.file.format.FileError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class ArchiveTest extends FileTest {
    static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    static byte[] zip(Map<String, String> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            out.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void gzipIsReadToItsLastMemberInTheFormatOfItsInnerName() throws IOException {
        Files.write(save("in.JSONL.GZ", gzip("{\"a\": 1}\n")), gzip("{\"a\": 2}\n"), StandardOpenOption.APPEND);

        assertThat(read("file: in.JSONL.GZ")).isEqualTo("a\n1\n2\n");
        assertThat(execution.scratch()).isEmptyDirectory();
    }

    @Test
    void aZipsFilesAreStackedWithoutItsClutter() throws IOException {
        save(
                "in.zip",
                zip(Map.of(
                        "data/b.csv",
                        "y;x\n4;3\n",
                        "data/a.csv",
                        "x,y\n1,2\n",
                        "__MACOSX/data/._a.csv",
                        "\0",
                        "manifest.json",
                        "{\"files\": []}")));

        assertThat(read("file: in.zip")).isEqualTo("x,y\n1,2\n3,4\n");
    }

    @Test
    void ofDifferentTablesInAZipOneMustBeNamed() throws IOException {
        save(
                "in.zip",
                zip(Map.of(
                        "hcp.csv", "id,name\n1,Ada\n", "hco.csv", "id,city\n2,Oslo\n3\n", "address.csv", "id,zip\n")));

        assertThat(read("file: in.zip, format: {entry: hcp.csv}")).isEqualTo("id,name\n1,Ada\n");
        assertThat(refusal("file: in.zip, format: {entry: hco.csv}"))
                .hasMessageStartingWith("hco.csv in in.zip, line 3:");

        save("in.zip", zip(Map.of("hcp.csv", "id,name\n", "address.csv", "id,zip\n")));
        assertThat(refusal("file: in.zip")).hasMessageContainingAll("format.entry", "[address.csv, hcp.csv]");
    }

    @Test
    void aDamagedArchiveIsNeverReadInPart() throws IOException {
        String rows = "a,b\n" + "1,2\n".repeat(1_000_000) + "last,row\n";
        byte[] packed = gzip(rows);
        byte[] zipped = zip(Map.of("a.csv", rows));
        save("cut.csv.gz", Arrays.copyOf(packed, packed.length - 20));
        save("plain.csv.gz", "a,b\n");
        save("cut.zip", Arrays.copyOf(zipped, zipped.length / 2));
        save(
                "altered.zip",
                new String(zipped, StandardCharsets.ISO_8859_1)
                        .replace("last", "lost")
                        .getBytes(StandardCharsets.ISO_8859_1));

        for (String file : List.of("cut.csv.gz", "plain.csv.gz", "cut.zip", "altered.zip")) {
            assertThat(refusal("file: " + file).code()).as(file).isEqualTo(FileError.DAMAGED_FILE);
        }
    }

    @Test
    void anArchiveThatUnpacksBeyondTheLimitIsRefused() throws IOException {
        String megabyte = ("x".repeat(1023) + "\n").repeat(1024);
        byte[] member = gzip(megabyte);
        try (OutputStream gzip = Files.newOutputStream(save("in.csv.gz", ""));
                ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(save("in.zip", "")))) {
            zip.putNextEntry(new ZipEntry("a.csv"));
            for (int count = 0; count < 260; count++) {
                gzip.write(member);
                zip.write(megabyte.getBytes(UTF_8));
            }
        }
        Files.copy(fileAt("in.zip"), fileAt("in.xlsx"));

        for (String file : List.of("in.csv.gz", "in.zip", "in.xlsx")) {
            assertThat(refusal("file: " + file)).hasMessageStartingWith(file + ": it unpacks to more than 256 MB");
        }
    }
}
