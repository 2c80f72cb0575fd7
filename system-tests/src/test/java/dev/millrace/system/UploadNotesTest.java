package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadNotesTest extends SystemTest {
    @Test
    void anUploadPassesOnWhatTheReaderNoticed(@TempDir Path own) throws IOException {
        Path file = Files.writeString(own.resolve("sums.csv"), "item,price\nTea,2\nRice,3\nTotal,5\n");

        assertThat(millrace("upload", file.toString(), "--table", name + "__t").out())
                .contains("now has 3 rows", "sums.csv, line 4 looks like a row of totals");
    }
}
