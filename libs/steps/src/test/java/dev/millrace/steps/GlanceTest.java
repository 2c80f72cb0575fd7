package dev.millrace.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlanceTest {
    private static final Field KEY = Field.text("key", "c0");
    private static final Field NUMBER = Field.text("number", "c1");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"7, 1, 0", "-120, 3, 0", "007.250, 1, 3", "0.5, 0, 1", "'', 0, 0", "123456789012345678, 18, 0"})
    void aPlainNumberIsMeasured(String number, int whole, int fraction) throws IOException {
        assertThat(digits(2, "\"a,b\"," + number + "\nc,\n")).contains(new Glance.Digits(whole, fraction));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"-", "1.", ".5", "+1", "1e3", " 1", "1 ", "1.2.3", "\"\"", "\"1,5\"", "x", "1234567890123456789"
            })
    void anyOtherValueIsLeftToSql(String value) throws IOException {
        assertThat(digits(3, "a,1\nb," + value + "\nc,2\n")).isEmpty();
    }

    @Test
    void rowsOfSeveralLinesAreLeftToSql() throws IOException {
        String rows = "\"a,1\nb\",2.55\n";

        assertThat(digits(1, rows)).isEmpty();
        assertThat(isUnique(1, rows)).isFalse();
    }

    @Test
    void aRowTooLongToSeeIsLeftToSql() throws IOException {
        assertThat(digits(2, "a,1\n" + "b".repeat(3 << 20) + ",2.55\n")).isEmpty();
    }

    @Test
    void aLineWithinALongValueIsNotTakenForARow() throws IOException {
        String filler = "x".repeat(1_200_000);

        assertThat(isUnique(2, "1,a\n1,\"" + filler + "\nk,v\n" + filler + "\"\n"))
                .isFalse();
    }

    @Test
    void aKeyRepeatsHoweverItIsQuotedAndWhicheverPartHasIt() throws IOException {
        assertThat(isUnique(2, "a,1\n", "b,1\n")).isTrue();
        assertThat(isUnique(2, "a,1\n", "\"a\",2\n")).isFalse();
    }

    @Test
    void aFieldThatAStepHasChangedIsNotTakenForTheStoredOne() throws IOException {
        StoredRows swapped = stored(2, "1,5\n2,5\n").select(List.of(NUMBER, Field.text("less", "c0[2:]")));
        Glance glance = new Glance(swapped);

        assertThat(glance.digits(NUMBER).get()).isEmpty();
        assertThat(glance.provesUnique(List.of(KEY)).getAsBoolean()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void everyRowOfSeveralBlocksIsSeenOnce(int seed) throws IOException {
        Random random = new Random(seed);
        // Rows of 16 bytes end just where a block does, and a longer first row shifts them all.
        List<String> rows = IntStream.range(0, 150_000)
                .mapToObj(row -> (100_000_000 + row) + ",12345\n")
                .collect(Collectors.toList());
        rows.set(0, "k".repeat(seed - 1) + rows.get(0));
        int odd = 65_535 + random.nextInt(3);
        rows.set(odd, "only,-1234567.1\n");

        assertThat(digits(rows.size(), String.join("", rows))).contains(new Glance.Digits(7, 1));
        assertThat(isUnique(rows.size(), String.join("", rows))).isTrue();
        rows.add(rows.get(odd));
        assertThat(isUnique(rows.size(), String.join("", rows))).isFalse();
    }

    private Optional<Glance.Digits> digits(int rows, String... parts) throws IOException {
        return new Glance(stored(rows, parts)).digits(NUMBER).get();
    }

    private boolean isUnique(int rows, String... parts) throws IOException {
        return new Glance(stored(rows, parts)).provesUnique(List.of(KEY)).getAsBoolean();
    }

    private StoredRows stored(int rows, String... parts) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String part : parts) {
            files.add(Files.writeString(Files.createTempFile(folder, "part", ".csv"), part));
        }
        return StoredRows.of(files, rows, 2);
    }
}
