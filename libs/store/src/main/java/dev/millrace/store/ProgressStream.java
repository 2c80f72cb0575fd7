package dev.millrace.store;

import dev.millrace.model.stage.Execution;
import java.io.OutputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** Reports how much has been written, and stops a long write once the job is cancelled. */
public final class ProgressStream extends ProxyOutputStream {
    private static final int MEGABYTE = 1_000_000;

    private final Execution execution;
    private final String activity;
    private long bytes;

    public ProgressStream(OutputStream out, Execution execution, String activity) {
        super(out);
        this.execution = execution;
        this.activity = activity;
        execution.progress(activity);
    }

    @Override
    protected void beforeWrite(int count) {
        execution.checkActive();
        long before = bytes / MEGABYTE;
        bytes += count;
        if (bytes / MEGABYTE > before) {
            execution.progress(activity + ": " + bytes / MEGABYTE + " MB");
        }
    }
}
