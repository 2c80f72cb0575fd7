package dev.millrace.transform.h2;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MappedRowsTest {
    @Test
    void aRowThatCrossesAWindowIsReadWhole(@TempDir Path folder) throws IOException {
        MappedRows rows =
                new MappedRows(List.of(Files.writeString(folder.resolve("rows"), "a,1\n\"b\nc\",2\nd,3\n")), 3, 9);

        assertThat(IntStream.range(0, rows.count())
                        .mapToObj(row ->
                                rows.cells(row, 2).get(0) + rows.cells(row, 2).get(1)))
                .containsExactly("a1", "b\nc2", "d3");
    }
}
