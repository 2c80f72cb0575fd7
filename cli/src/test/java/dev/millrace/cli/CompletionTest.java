package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Presses Tab in a real bash. */
class CompletionTest {
    private static final String PRESS_TAB = """
            source ./completion
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
            registered=$(complete -p "$1")
            registered=${registered#*-F }
            "${registered%% *}"
            printf '%s\\n' "${COMPREPLY[@]}"
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            millrace prev             | preview
            millrace run --fu         | --full
            millrace token cr         | create
            millrace sql --engine du  | duckdb
            millrace jobs --state FA  | FAILED
            millrace get sub          | subscriptions
            millrace delete data      | data-models
            millrace apply -f ord     | orders.yaml
            """)
    void tabCompletes(String typed, String offered) throws Exception {
        Files.createFile(folder.resolve("orders.yaml"));
        try (PrintStream script = new PrintStream(folder.resolve("completion").toFile(), UTF_8)) {
            Terminal terminal = new Terminal(InputStream.nullInputStream(), script, System.err, Map.of(), false);
            assertThat(Millrace.run(terminal, "completion")).isZero();
        }
        List<String> command = new ArrayList<>(List.of("bash", "-c", PRESS_TAB, "bash"));
        command.addAll(List.of(typed.split(" ")));

        Process bash = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();

        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactly(offered);
    }
}
