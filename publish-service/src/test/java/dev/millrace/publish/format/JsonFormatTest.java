package dev.millrace.publish.format;

import static dev.millrace.publish.PublishFixture.toFiles;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.publish.PublishFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonFormatTest {
    private final PublishFixture fixture;

    JsonFormatTest(@TempDir Path folder) {
        fixture = new PublishFixture(folder);
    }

    @Test
    void valuesKeepTheirTypesAndEveryDigit() throws IOException {
        fixture.with("t", "s; n numeric; b boolean; at timestamptz; doc json", """
                007,9007199254740993.10,true,2027-01-02 03:04:05.678+00,"{""a"":
                 [1.50, 1e400]}"
                "😀""\\",NaN,,infinity,
                """);

        assertThat(Files.readString(fixture.file("format: {type: jsonl}"))).isEqualTo("""
                {"s":"007","n":9007199254740993.10,"b":true,"at":"2027-01-02T03:04:05.678Z","doc":{"a":[1.50,1e400]}}
                {"s":"😀\\"\\\\","n":"NaN","b":null,"at":"infinity","doc":null}
                """);
    }

    @Test
    void anArrayIsValidWithAnyNumberOfRows() throws IOException {
        assertThat(Files.readString(fixture.with("t", "a integer", "1\n", "2\n").file("format: {type: json}")))
                .isEqualTo("[\n{\"a\":1},\n{\"a\":2}\n]\n");
        assertThat(Files.readString(fixture.with("t", "a integer").file("format: {type: json}")))
                .isEqualTo("[\n]\n");
    }

    @Test
    void aJsonColumnThatHoldsSomethingElseIsRefused() {
        for (String value : List.of("{oops", "1 2", "\"\"")) {
            assertThat(fixture.with("t", "doc jsonb", value + "\n").refusal(toFiles("format: {type: json}")))
                    .hasMessageContaining("'doc'");
        }
    }
}
