package dev.millrace.extract.file.format;

import dev.millrace.model.stage.Execution;
import java.io.OutputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** Reports progress as bytes are written, and stops a job that was cancelled. */
final class ActiveOutput extends ProxyOutputStream {
    private final Execution execution;
    private final Origin origin;
    private long bytes;

    ActiveOutput(OutputStream out, Execution execution, Origin origin) {
        super(out);
        this.execution = execution;
        this.origin = origin;
    }

    @Override
    protected void beforeWrite(int count) {
        execution.checkActive();
        bytes += count;
        execution.progress("Reading " + origin.name() + ": " + (bytes >> 20) + " MB");
    }
}
