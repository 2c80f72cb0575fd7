package dev.millrace.model.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.InvalidDefinition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoundedYamlTest {
    @ParameterizedTest
    @ValueSource(strings = {"a: %s", "a: '%s'", "a: \"%s\"", "a: |\n  %s", "a: 1 # %s", "{\"a\": \"%s\"}"})
    void aHugeWordIsRefusedAtItsPlace(String form) {
        assertTooLarge(form.formatted("x".repeat(7_000_000)), "more than 500000 characters");
    }

    @Test
    void aLongTextWithBreaksIsRead() {
        String line = "x".repeat(100_000) + "\n";

        assertThat(YamlText.document("a: |\n" + ("  " + line).repeat(10))
                        .path("a")
                        .asText())
                .isEqualTo(line.repeat(10));
    }

    @ParameterizedTest
    @ValueSource(ints = {61, 100_000})
    void deepJsonIsRefusedForItsDepth(int depth) {
        assertTooLarge("{\"a\": ".repeat(depth) + 1 + "}".repeat(depth), "nests more than 60 levels");
    }

    @Test
    void valuesAreCountedBeforeTheyFillTheHeap() {
        assertTooLarge("[" + "1,".repeat(4_000_000), "more than 500000 values");
    }

    private static void assertTooLarge(String text, String reason) {
        assertThatThrownBy(() -> YamlText.documents(text))
                .isInstanceOfSatisfying(
                        InvalidDefinition.class,
                        refusal -> assertThat(refusal.problems().get(0).code()).isEqualTo("TOO_LARGE"))
                .hasMessageContainingAll("line ", reason);
    }
}
