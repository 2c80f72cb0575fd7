package dev.millrace.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.failure.Failure;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest extends FileTest {
    @Test
    void keysBecomeColumnsAndValuesKeepTheirSpelling() {
        save("in.jsonl", """
                {"id": 9007199254740993, "price": 1.50, "ok": true, "note": ""}

                {"ID": 1e3, "note": null, "tags": [1.10, {"a": "é"}]}
                """);

        assertThat(read("file: in.jsonl")).isEqualTo("""
                id,price,ok,note,tags
                9007199254740993,1.50,true,"",
                1e3,,,,"[1.10,{""a"":""é""}]"
                """);
    }

    @Test
    void aKeyMayFirstAppearFarDown() {
        save("in.jsonl", "{\"a\": 1}\n".repeat(3000) + "{\"b\": [2], \"a\": 3}\n{\"c\": 4}\n");
        save("late.jsonl", "{}\n".repeat(3000) + "{\"a\": 1, \"b\": 2}\n");

        assertThat(read("file: in.jsonl")).isEqualTo("a,b,c\n" + "1,,\n".repeat(3000) + "3,[2],\n,,4\n");
        assertThat(read("file: late.jsonl")).isEqualTo("a,b\n" + ",\n".repeat(3000) + "1,2\n");
    }

    @Test
    void oneArrayReadsLikeLines() {
        save("in.json", "\uFEFF[\r\n {\"a\": 1},\r\n {\"a\": 2}\r\n]");

        assertThat(read("file: in.json")).isEqualTo("a\n1\n2\n");
        assertThat(csv(run(job("file: in.json").preview(1)))).isEqualTo("a\n1\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\": 1\n{\"a\": 2}",
                "{\"a\": oops}",
                "7",
                "oops",
                "{\"a\": 1, \"A\": 2}",
                "{\"\": 1}",
                "{\"a\": \"\\ud800\"}",
                "{\"a\": \"\\u0000\"}"
            })
    void aBrokenRecordIsNamedByItsFirstLine(String record) {
        save("in.jsonl", "{\"a\": 0}\n" + record + "\n");

        assertThat(refusal("file: in.jsonl")).hasMessageStartingWith("in.jsonl, line 2: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                           | {"data": [{"id": 1}, {"id": 2}]}
                           | {"a.b": [{"id": 1}, {"id": 2}]}
            data.items     | {"total": 2, "data": {"more": [{"x": 0}], "items": [{"id": 1}, {"id": 2}]}, "next": null}
            d.@odata.value | {"d": {"@odata.value": [{"id": 1}, {"id": 2}]}}
            data           | {"data": [{"id": 1}]} {"data": []} {"data": {"id": 2}}
            pages.rows     | {"pages": [{"rows": [{"id": 1}]}, {"rows": [{"id": 2}]}]}
            .              | [{"id": 1}, {"id": 2}]
            """)
    void rowsMayLieUnderAKey(String records, String json) {
        save("in.json", json);
        String extract = "file: in.json" + (records == null ? "" : ", format: {records: '%s'}".formatted(records));

        assertThat(read(extract)).isEqualTo("id\n1\n2\n");
        assertThat(csv(run(job(extract).preview(1)))).isEqualTo("id\n1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data       | {"total": 1, "data": [{"id": 1}]}
            data.items | {"data": {"items": [{"id": 1}]}}
            a or b     | {"a": [{"id": 1}], "b": [null, {"id": 2}]}
            """)
    void anyOtherLoneObjectWithAListOfObjectsIsAmbiguous(String paths, String json) {
        save("in.json", json);
        save("in.jsonl", json);
        save("part-00000.json", json);

        Failure failure = refusal("file: in.json");

        assertThat(failure.code()).isEqualTo(FileError.AMBIGUOUS_FILE);
        assertThat(failure).hasMessageContaining("format.records to " + paths + " if");
        for (String oneRow : List.of("in.json, format: {records: .}", "in.jsonl", "part-00000.json")) {
            assertThat(read("file: " + oneRow).lines())
                    .hasSize(2)
                    .last()
                    .asString()
                    .contains("{\"\"id\"\":1}");
        }
    }

    @Test
    void objectsThatWrapNothingAreRows() {
        save("one.json", "{\"id\": 1, \"tags\": [2]}");
        save("two.json", "{\"a\": [{}]}\n{\"a\": [{}]}");

        assertThat(read("file: one.json")).isEqualTo("id,tags\n1,[2]\n");
        assertThat(read("file: two.json")).isEqualTo("a\n[{}]\n[{}]\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"error\": \"busy\"}", "{\"data\": null}", "{\"data\": [1]}", "{\"data\": [{\"id\": 1}"})
    void aPathThatLeadsToNoRowsIsNotAnEmptyTable(String json) {
        save("in.json", json);

        assertThat(refusal("file: in.json, ifMissing: skip, format: {records: data}")
                        .code())
                .isEqualTo(FileError.MALFORMED_RECORD);
    }

    @Test
    void anotherEncodingIsNamed() {
        save("in.jsonl", "{\"a\": [\"Zoë\"]}".getBytes(StandardCharsets.ISO_8859_1));

        assertThat(refusal("file: in.jsonl").code()).isEqualTo(FileError.INVALID_ENCODING);
        assertThat(read("file: in.jsonl, format: {encoding: ISO-8859-1}")).contains("Zoë");
    }

    @Test
    void aCellTooLongOrTooManyKeysAreRefused() {
        save("long.jsonl", "{\"a\": \"%s\"}".formatted("x".repeat(1_000_001)));
        save(
                "wide.jsonl",
                IntStream.rangeClosed(0, 1_500)
                        .mapToObj("{\"k%s\": 1}\n"::formatted)
                        .collect(Collectors.joining()));

        assertThat(refusal("file: long.jsonl").code()).isEqualTo(FileError.FILE_LIMIT_EXCEEDED);
        assertThat(refusal("file: wide.jsonl")).hasMessageContainingAll("line 1501", "1500 columns");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "{\"data\": []}"})
    void noRowsAtAllCountAsAMissingFile(String json) {
        save("in.json", json);

        assertThat(refusal("file: in.json").code()).isEqualTo(FileError.EMPTY_FILE);
        assertThat(run(job("file: in.json, ifMissing: skip")).skipped()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"data": [], "count": 0} | data
            {"data": {"items": []}}  | data.items
            """)
    void theWrappingOfAnEmptyListIsNoRow(String json, String path) {
        save("in.json", json);

        assertThat(refusal("file: in.json")).hasMessageContaining("format.records to " + path + " if");
        assertThat(run(job("file: in.json, ifMissing: skip, format: {records: %s}".formatted(path)))
                        .skipped())
                .isTrue();
    }
}
