package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.millrace.model.stage.Extraction;
import dev.millrace.store.RowWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random tables, written by other code in random dialects, read back as they were. */
class RoundTripTest extends FileTest {
    private static final List<String> PLAIN =
            List.of("a", "Zoë", "007", "1.50", " ", "東京", "😀", "NULL", "#", "'", "\\", ",", "\"", ";", "|", "\t");
    private static final List<String> AWKWARD = List.of("\n", "\r\n", "\r", "\\.", "\uFEFF");

    private static List<String[]> table(Random random, int rows, boolean awkward) {
        int width = 2 + random.nextInt(5);
        List<String> pieces = Stream.concat(PLAIN.stream(), AWKWARD.stream().filter(piece -> awkward))
                .toList();
        List<String[]> table = new ArrayList<>();
        table.add(IntStream.range(0, width).mapToObj(index -> "Column " + index).toArray(String[]::new));
        while (table.size() <= rows) {
            String[] row = Stream.generate(() -> random.nextInt(6) == 0
                            ? null
                            : random.ints(random.nextInt(4), 0, pieces.size())
                                    .mapToObj(pieces::get)
                                    .collect(Collectors.joining()))
                    .limit(width)
                    .toArray(String[]::new);
            if (Arrays.stream(row).anyMatch(Objects::nonNull)) {
                table.add(row);
            }
        }
        return table;
    }

    private static String published(List<String[]> table) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowWriter rows = new RowWriter(out)) {
            table.forEach(rows::write);
        }
        return out.toString(UTF_8);
    }

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void csvInAnyDialectWithNoOptions() throws IOException {
        for (int seed = 0; seed < 250; seed++) {
            Random random = new Random(seed);
            List<String[]> table = table(random, random.nextInt(30), random.nextBoolean());
            StringWriter text = new StringWriter().append(any(random, List.of("", "", "Monthly report\n\n")));
            try (CsvWriter csv = CsvWriter.builder()
                    .fieldSeparator(any(random, List.of(',', ',', ';', '\t', '|')))
                    .lineDelimiter(any(random, List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CR)))
                    .quoteStrategy(new QuoteStrategyOf(random.nextInt(4) == 0))
                    .build(text)) {
                table.forEach(csv::writeRecord);
            }
            save("in.csv", text.toString().getBytes(any(random, List.of(UTF_8, UTF_8, StandardCharsets.UTF_16))));

            assertThat(read("file: in.csv")).as("seed %s", seed).isEqualTo(published(table));
        }
    }

    /** Clean rows are copied in blocks, and the parser takes over at the first that is not. */
    @Test
    void aLongFileThatTurnsAwkwardAnywhere() throws IOException {
        for (int seed = 0; seed < 6; seed++) {
            Random random = new Random(seed);
            List<String[]> table = table(random, 60_000, false);
            table.get(1 + random.nextInt(60_000))[0] = any(random, AWKWARD).replace("\n", "\r");
            String expected = published(table);
            save("in.csv", seed % 2 == 0 ? expected : expected.replace("\n", "\r\n"));

            Extraction extraction = run(job("file: in.csv"));

            assertThat(csv(extraction).equals(expected)).as("seed %s", seed).isTrue();
            assertThat(extraction.dataset().rows()).isEqualTo(60_000);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";"})
    void cellsOfSeveralLinesCrossBlocksAndCountAsLines(String delimiter) {
        String table = "id|note|gap\n" + "1|\"a\nb\r\nc, \"\"d\"\"\"|\n".repeat(40_000) + "2|x|\n";
        save("in.csv", table.replace("|", delimiter));
        save("ragged.csv", table.replace("|", delimiter) + "3\n");

        assertThat(read("file: in.csv").equals(table.replace('|', ','))).isTrue();
        assertThat(refusal("file: ragged.csv")).hasMessageStartingWith("ragged.csv, line 120003: it has 1 cell");
    }

    @Test
    void jsonLinesReadBackAsWritten() throws IOException {
        ObjectMapper json = new ObjectMapper();
        for (int seed = 0; seed < 40; seed++) {
            List<String[]> table = table(new Random(seed), 20, true);
            StringBuilder text = new StringBuilder();
            for (String[] row : table.subList(1, table.size())) {
                Map<String, String> object = new LinkedHashMap<>();
                IntStream.range(0, row.length).forEach(index -> object.put(table.get(0)[index], row[index]));
                text.append(json.writeValueAsString(object)).append('\n');
            }
            save("in.jsonl", text.toString());

            assertThat(read("file: in.jsonl")).as("seed %s", seed).isEqualTo(published(table));
        }
    }

    @Test
    void workbooksReadBackAsWritten() throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            List<String[]> table = table(new Random(seed), 20, false);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (Workbook workbook = new Workbook(bytes, "test", null)) {
                Worksheet sheet = workbook.newWorksheet("Data");
                for (int row = 0; row < table.size(); row++) {
                    for (int column = 0; column < table.get(row).length; column++) {
                        sheet.value(row, column, table.get(row)[column]);
                    }
                }
            }
            save("in.xlsx", bytes.toByteArray());

            assertThat(read("file: in.xlsx")).as("seed %s", seed).isEqualTo(published(table));
        }
    }

    private record QuoteStrategyOf(boolean allValues) implements de.siegmar.fastcsv.writer.QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return allValues;
        }
    }
}
