package dev.millrace.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeepJsonTest extends FileTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in.json  | [       | ]
            in.json  | {"a":   | }
            in.jsonl | [       | ]
            """)
    void tooManyLevelsAreRefusedAsThat(String name, String open, String close) {
        save(name, "\n{\"a\": " + open.repeat(100_000) + 1 + close.repeat(100_000) + "}\n");

        assertThat(refusal("file: " + name)).hasMessageContainingAll("line 2", "more than 1000 levels deep");
    }

    @Test
    void theDeepestValueThatIsAllowedIsKept() {
        String value = "[".repeat(999) + "]".repeat(999);
        save("in.jsonl", "{\"a\": " + value + "}\n");

        assertThat(read("file: in.jsonl")).isEqualTo("a\n" + value + "\n");
    }
}
