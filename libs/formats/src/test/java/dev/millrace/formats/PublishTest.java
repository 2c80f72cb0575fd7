package dev.millrace.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.publish.Publish;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishTest {
    @Test
    void readsBackAsItWasWritten() {
        for (String datasets : List.of("all", "[a, b]")) {
            Publish publish = read(
                    "datasets: %s, format: {delimiter: '|', lineEnding: \"\\r\\n\"}, to: [{connection: erp, method: PUT}]"
                            .formatted(datasets));

            assertThat(publish.datasets().all()).isEqualTo(datasets.equals("all"));
            assertThat(((CsvFormat) publish.format()).lineEnding()).isEqualTo(LineEnding.CRLF);
            assertThat(Json.PUBLIC.read(Json.PUBLIC.write(publish), Publish.class))
                    .isEqualTo(publish);
        }
    }

    @Test
    void namesAFileByItsFormatAndArchive() {
        assertThat(read("format: {type: jsonl}, archive: gzip, to: [{connection: files}]")
                        .fileName("hcp"))
                .isEqualTo("hcp.jsonl.gz");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            datasets: everything                         @ datasets
            datasets: []                                 @ datasets
            format: {delimiter: '\\t'}                   @ format.delimiter
            format: {quote: ','}                         @ format.quote
            format: {quote: '', quoteAll: true}          @ format.quoteAll
            format: {nullAs: 'a,b'}                      @ format.nullAs
            format: {encoding: ANSI}                     @ format.encoding
            format: {encoding: US-ASCII, delimiter: ¦}   @ format.encoding
            format: {encoding: windows-1252, bom: true}  @ format.bom
            format: {type: json, delimiter: ';'}         @ format.delimiter
            format: {type: parquet, header: false}       @ format.header
            """)
    void refusesOptionsThatCannotWork(String fields, String path) {
        assertThatExceptionOfType(InvalidDefinition.class)
                .isThrownBy(() -> read(fields + ", to: [{connection: files}]"))
                .satisfies(refusal ->
                        assertThat(refusal.problems()).extracting(Problem::path).containsExactly(path));
    }

    @Test
    void theTypeIsWrittenFirstAndIsCsvByDefault() {
        assertThat(Json.PUBLIC.write(read("to: [{connection: files}]").format()))
                .isEqualTo("{\"type\":\"csv\"}");
        assertThat(Json.PUBLIC.write(read("format: {header: false, bom: null, type: xlsx}, to: [{connection: files}]")
                        .format()))
                .isEqualTo("{\"type\":\"xlsx\",\"header\":false}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            csv                         @ format           @ This must be a mapping, as in {type: ...}; its keys are type, header, delimiter
            {type: excel}               @ format.type      @ This must be one of csv, json, jsonl
            {type: json, headers: true} @ format.headers   @ 'headers' is not a key here; use one of
            {type: json, header: true}  @ format.header    @ 'header' is an option of csv and xlsx; remove it
            {type: xlsx, bom: true}     @ format.bom       @ 'bom' is an option of csv; remove it from a format of type xlsx
            {type: xlsx}                @ to[0].batchRows  @ with no archive can be sent in batches
            """)
    void saysWhichFormatsAndOptionsThereAre(String format, String path, String message) {
        assertThatExceptionOfType(InvalidDefinition.class)
                .isThrownBy(() -> read("format: %s, to: [{connection: erp, batchRows: 5}]".formatted(format)))
                .satisfies(refusal -> assertThat(refusal.problems())
                        .singleElement()
                        .satisfies(problem -> {
                            assertThat(problem.path()).isEqualTo(path);
                            assertThat(problem.message()).contains(message);
                        }));
    }

    private static Publish read(String fields) {
        return Json.PUBLIC.bind(YamlText.document("{" + fields + "}"), Publish.class);
    }
}
