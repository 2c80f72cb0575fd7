package dev.millrace.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeedlessQuotesTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 30_000})
    void onlyTheQuotesThatRowWriterSetsAreLeft(int repeats, @TempDir Path folder) throws IOException {
        String kept = "\"\",,\"a,b\",\"\"\"#\",\"#\"\"\",\"#\n\",\"\r\",\"\\.\",";
        String longCell = "#".repeat(300_000);
        Path file = Files.writeString(
                folder.resolve("rows"), ("\"#\"," + kept + "\"é\\.\"\n").repeat(repeats) + "a,\"" + longCell + "\"\n");

        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        NeedlessQuotes.copyWithout(() -> Files.newInputStream(file), copy);

        assertThat(copy.toByteArray())
                .isEqualTo((("#," + kept + "é\\.\n").repeat(repeats) + "a," + longCell + "\n").getBytes(UTF_8));
    }
}
