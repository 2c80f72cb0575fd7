package dev.millrace.model.stage;

import java.nio.file.Path;

/** What the runtime offers to a running stage. Any thread may call it. */
public interface Execution {
    /** Adds a line to the job's log. The plan's secrets are taken out. */
    void log(String line);

    /** Says what the stage is doing now. It is cheap: only the latest text is sent, about once a second. */
    void progress(String text);

    /**
     * Notes results that stand even if the stage fails later. The next attempt starts from them.
     * If the worker dies, only {@link Results#delivered()} is left of them, as of the last heartbeat or {@link #commit}.
     */
    void checkpoint(Results results);

    /**
     * Registers a way to abort a call that an interrupt does not end, such as a JDBC statement. It runs on another
     * thread when the job is cancelled or the lease is lost, unless the registration has been closed.
     */
    Registration onCancel(AutoCloseable abort);

    /** Throws if the job was cancelled or the lease is lost. */
    void checkActive();

    /**
     * Call this just before the first outside effect that can't be taken back. It throws if the stage must stop.
     * Afterwards a cancellation is ignored and the stage rolls forward; {@link #checkActive} still guards the lease.
     */
    void commit();

    /** An unused key in the object store, which ends with {@code name}. */
    String newKey(String name);

    /** A local folder of this execution's own, which is deleted when it ends. */
    Path scratch();

    interface Registration extends AutoCloseable {
        @Override
        void close();
    }
}
