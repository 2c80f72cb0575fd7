package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.stack.Ports;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command says when it can't even call a server. */
class MillraceTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Test
    void anotherInstallationIsNeverSentTheLocalToken() {
        assertThat(run(Map.of("MILLRACE_URL", "http://127.0.0.1:" + Ports.free()), "jobs"))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("MILLRACE_TOKEN is not");
    }

    @Test
    void aServerThatIsDownIsNamed() {
        String url = "http://127.0.0.1:" + Ports.free();

        assertThat(run(Map.of("MILLRACE_URL", url, "MILLRACE_TOKEN", "t"), "jobs"))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains(url, "millrace up");
    }

    @Test
    void cancellingByNameSaysWhereTheIdsAre() {
        assertThat(run(
                        Map.of("MILLRACE_URL", "http://127.0.0.1:" + Ports.free(), "MILLRACE_TOKEN", "t"),
                        "cancel",
                        "sales"))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("millrace jobs -s sales");
    }

    @Test
    void aFolderWithNoStackIsNamed(@TempDir Path folder) {
        assertThat(run(Map.of(), "jobs", "--data", folder.toString())).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("No stack is running in " + folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            up --replicas transform=0 | 1 | give 1 to 16
            up --replicas worker=2    | 2 | extract
            up --heap lookup=lots     | 1 | such as 512m
            up --port 0               | 1 | from 1 to 65535
            rnu x                     | 2 | Commands:
            """)
    void aWrongArgumentGetsTheWayOut(String line, int status, String advice) {
        assertThat(run(Map.of(), line.split(" "))).isEqualTo(status);
        assertThat(err.toString(UTF_8)).containsIgnoringCase(advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            run ./pom.xml                     | millrace apply -f ./pom.xml
            get job                           | 'millrace jobs'
            get query q cursors               | Choose one of revisions
            get lookup-table a__t rows        | download table:a__t
            copy lookup-table a__t b__t       | connection, query, subscription or data-model
            upload pom.xml --table codes      | codes__t
            upload pom.xml --format.header=false | Add --table
            download files:a.csv files:b.csv  | a command of its own
            jobs crm --state failed           | jobs -s NAME
            cursors crm --reset=              | --reset-all
            express q --from a,b --to c       | --dataset
            express q --from stream:a --to c  | collect.orders
            """)
    void aMistakeThatNeedsNoServerGetsTheWayOut(String line, String advice) {
        Map<String, String> down = Map.of("MILLRACE_URL", "http://127.0.0.1:" + Ports.free(), "MILLRACE_TOKEN", "t");
        assertThat(run(down, line.split(" "))).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains(advice);
    }

    private int run(Map<String, String> environment, String... arguments) {
        PrintStream stream = new PrintStream(err, true, UTF_8);
        return Millrace.run(new Terminal(InputStream.nullInputStream(), stream, stream, environment, false), arguments);
    }
}
