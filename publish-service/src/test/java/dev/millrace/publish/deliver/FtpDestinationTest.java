package dev.millrace.publish.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.testing.TestFtp;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FtpDestinationTest extends FileDestinationContract {
    @AutoClose
    TestFtp server;

    @Override
    FileConnection emptyConnection() throws Exception {
        server = new TestFtp(temporary.resolve("served"), TestFtp.Tls.EXPLICIT);
        return server.connection("partner");
    }

    @Test
    void aFolderThatCannotBeListedTakesChangesOnlyUnderNamesOfTheirOwn() {
        save("drop/a.csv", "not collected");
        server.refuse("CWD /drop");
        fixture.extracting("pick: new");

        assertThat(fixture.refusal(TO_DROP, partner)).hasMessageContaining("may not be listed");
        fixture.run("publish: {to: [{connection: partner, path: drop, fileName: '{{dataset}}{{job.time}}'}]}", partner);

        assertThat(temporary.resolve("served/drop/a.csv")).hasContent("not collected");
        assertThat(temporary.resolve("served/drop").toFile().list()).hasSize(4);
    }

    @Test
    void otherFilesInTheFolderCostNoCommand() {
        IntStream.range(0, 20).forEach(number -> save("drop/other-" + number, ""));
        // Without MLST, a file's exact time takes a command.
        server.refuse("FEAT");
        server.commands().clear();

        fixture.extracting("pick: new").run(TO_DROP, partner);

        assertThat(server.commands()).contains("LIST").noneMatch(command -> command.contains("other-"));
    }

    @Test
    void aDropBoxTakesFilesOnlyDirectly() {
        List.of("RNFR", "DELE", "LIST", "MLSD").forEach(server::refuse);

        assertThat(fixture.refusal(TO_DROP, partner)).hasMessageContaining("direct: true");
        fixture.run("publish: {to: [{connection: partner, path: drop, direct: true}]}", partner);

        assertThat(temporary.resolve("served/drop/a.csv")).hasContent("n\n1\n2\n");
    }
}
