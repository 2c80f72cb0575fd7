package dev.millrace.publish.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.testing.TestFtp;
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
}
