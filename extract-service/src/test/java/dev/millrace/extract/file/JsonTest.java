package dev.millrace.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.file.format.FileError;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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

    @Test
    void noRowsAtAllCountAsAMissingFile() {
        save("in.json", "[]");

        assertThat(refusal("file: in.json").code()).isEqualTo(FileError.EMPTY_FILE);
        assertThat(run(job("file: in.json, ifMissing: skip")).skipped()).isTrue();
    }
}
