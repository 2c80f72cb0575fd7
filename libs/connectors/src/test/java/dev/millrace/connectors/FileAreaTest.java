package dev.millrace.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.StoreConnection;
import dev.millrace.store.FolderStore;
import org.junit.jupiter.api.Test;

class FileAreaTest extends FileConnectionContract {
    @Override
    FileConnection emptyConnection() {
        new FolderStore(temporary.resolve("platform")).write("jobs/1/private.csv", out -> out.write('x'));
        return StoreConnection.FILES;
    }

    @Test
    void itsFilesLieUnderTheirOwnPrefix() {
        save("jobs/1/private.csv", "mine");

        assertThat(temporary.resolve("platform/files/jobs/1/private.csv")).hasContent("mine");
        assertThat(temporary.resolve("platform/jobs/1/private.csv")).hasContent("x");
    }
}
