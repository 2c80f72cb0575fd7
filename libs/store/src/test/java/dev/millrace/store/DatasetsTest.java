package dev.millrace.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetsTest {
    private static final String[] CELLS = {
        null, "", " ", "a", "#a", "\\.", "\"", "a,b", "\n", "\r\n", "\r", "Zo\u00eb \uD83D\uDE00", "NULL", "\uFEFF"
    };

    @TempDir
    Path folder;

    private Datasets datasets() {
        return new Datasets(new FolderStore(folder));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void rowsComeBackAsTheyWereWritten(int width) {
        Random random = new Random(width);
        List<String[]> rows = Stream.generate(() -> random.ints(width, 0, CELLS.length)
                        .mapToObj(index -> CELLS[index])
                        .toArray(String[]::new))
                .limit(2000)
                .toList();
        Dataset dataset = new Dataset(
                Collections.nCopies(width, Column.text("c")),
                List.of(
                        datasets().writeRows("1", out -> rows.subList(0, 700).forEach(out::write)),
                        datasets().writeRows("2", out -> {}),
                        datasets().writeRows("3", out -> rows.subList(700, 2000).forEach(out::write))));
        List<String[]> read = new ArrayList<>();
        try (RowReader reader = datasets().rows(dataset)) {
            reader.forEach(read::add);
        }
        assertThat(read).containsExactlyElementsOf(rows);
        assertThat(dataset.rows()).isEqualTo(2000);
    }

    @Test
    void quotesStandOnlyWhereNeeded() {
        assertThat(RowWriter.line(Arrays.asList("#a", null, "", " b ", "c\"d"))).isEqualTo("#a,,\"\", b ,\"c\"\"d\"\n");
    }

    @Test
    void aChangedPartIsRefused() throws IOException {
        Part part = datasets().writeRows("part", out -> out.write("a"));
        Files.writeString(folder.resolve("part"), "b\n");
        assertThatThrownBy(() -> datasets().localFile(part, folder)).hasMessageContaining("has changed");
    }
}
