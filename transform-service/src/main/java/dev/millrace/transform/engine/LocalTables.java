package dev.millrace.transform.engine;

import dev.millrace.model.stage.Parallel;
import dev.millrace.reporting.Reporting;
import dev.millrace.transform.child.ChildSession;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.output.ProxyOutputStream;

/** Brings a query's sources to a child process, side by side. */
public final class LocalTables {
    private static final int SOURCES_AT_ONCE = 4;
    private static final int BUFFER_BYTES = 128 * 1024;

    private final Reporting reporting;

    public LocalTables(Reporting reporting) {
        this.reporting = reporting;
    }

    public List<LocalTable> fetch(List<Source> sources, ChildSession child) {
        return Parallel.map(
                sources,
                SOURCES_AT_ONCE,
                source -> source instanceof Source.Stored stored
                        ? new LocalTable(
                                stored.physicalName(),
                                stored.physicalColumns(),
                                child.give(stored.dataset()),
                                stored.dataset().rows())
                        : copy((Source.Reported) source, child));
    }

    /** Masking happens in the database, so the child never holds what the query may not see. */
    private LocalTable copy(Source.Reported table, ChildSession child) throws IOException {
        Path file = child.newInput();
        OutputStream stoppable = new ProxyOutputStream(Files.newOutputStream(file)) {
            @Override
            protected void beforeWrite(int bytes) {
                child.check();
            }
        };
        try (OutputStream out = new BufferedOutputStream(stoppable, BUFFER_BYTES)) {
            long rows = reporting.copyOut(table.version(), table.masked(), table.used()::includes, out);
            return new LocalTable(table.physicalName(), table.physicalColumns(), List.of(file), rows);
        }
    }
}
