package dev.millrace.publish.deliver;

import dev.millrace.model.stage.Execution;
import java.io.OutputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** Reports how much has been written, and stops a long write once the job is cancelled. */
final class WatchedStream extends ProxyOutputStream {
    private static final int MEGABYTE = 1_000_000;

    private final Execution execution;
    private final String activity;
    private long bytes;

    WatchedStream(OutputStream out, Execution execution, String activity) {
        super(out);
        this.execution = execution;
        this.activity = activity;
        execution.progress(activity);
    }

    @Override
    protected void beforeWrite(int count) {
        long before = bytes / MEGABYTE;
        bytes += count;
        if (bytes / MEGABYTE > before) {
            execution.checkActive();
            execution.progress(activity + ": " + bytes / MEGABYTE + " MB");
        }
    }
}
