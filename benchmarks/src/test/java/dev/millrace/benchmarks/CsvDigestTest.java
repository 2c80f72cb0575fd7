package dev.millrace.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvDigestTest {
    @TempDir
    Path folder;

    @Test
    void orderQuotesAndPartsMakeNoDifference() throws IOException {
        Path parts = Files.createDirectory(folder.resolve("parts"));
        Files.writeString(parts.resolve("1.csv"), "a,b\n\"2\",f\n");
        Files.writeString(parts.resolve("2.csv"), "a,b\n\"x\ny\",t\n");

        assertThat(CsvDigest.of(parts)).isEqualTo(digest("a,b\n\"x\ny\",true\n2,false\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a,b\n1,\"\"\n2,x\n", "a,b\n1,x\n2,\n", "a,b\n1,\n2x,\n", "a,b\n1,\n2,x\n2,x\n", "a,c\n1,\n2,x\n"
            })
    void anyOtherDifferenceShows(String other) throws IOException {
        assertThat(digest(other)).isNotEqualTo(digest("a,b\n1,\n2,x\n"));
    }

    private CsvDigest digest(String csv) throws IOException {
        return CsvDigest.of(Files.writeString(folder.resolve("one.csv"), csv));
    }
}
