package dev.millrace.transform.child;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The main loop of a child process: requests come on standard input, and replies leave on standard output. */
public final class ChildLoop {
    /** The exit status that the JVM's ExitOnOutOfMemoryError gives. */
    static final int OUT_OF_MEMORY_STATUS = 3;

    private final Guest guest;
    private final ChildFolder folder;
    private final DataOutputStream replies;

    private ChildLoop(Guest guest, ChildFolder folder, OutputStream replies) {
        this.guest = guest;
        this.folder = folder;
        this.replies = new DataOutputStream(new BufferedOutputStream(replies));
    }

    /**
     * Announces that the guest is ready, then answers requests. An empty request ends the session and is answered once
     * the next one can start. This thread only listens, so the process ends with its worker even in mid-query.
     */
    public static void serve(Guest guest, ChildFolder folder) {
        ChildLoop loop = new ChildLoop(guest, folder, new FileOutputStream(FileDescriptor.out));
        ExecutorService engine = Executors.newSingleThreadExecutor();
        DataInputStream requests = new DataInputStream(System.in);
        engine.execute(() -> loop.orHalt(loop::open));
        try {
            while (true) {
                List<String> request = List.copyOf(Wire.read(requests).get(0));
                engine.execute(() -> loop.orHalt(request.isEmpty() ? loop::reset : () -> loop.answer(request)));
            }
        } catch (IOException workerGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void open() throws SQLException, IOException {
        folder.empty();
        guest.open();
        reply(Outcome.DONE, "", List.of());
    }

    private void reset() throws SQLException, IOException {
        guest.close();
        open();
    }

    private void answer(List<String> request) throws IOException {
        try {
            reply(Outcome.DONE, "", guest.answer(request));
        } catch (IOException | UncheckedIOException error) {
            // If it is the reply that can't be written, the worker is gone, and this one fails too.
            reply(Outcome.DISK_FAILED, "Could not write the rows (%s)".formatted(error.getMessage()), List.of());
        } catch (SQLException error) {
            reply(guest.classify(error), guest.explain(error), List.of());
        } catch (StackOverflowError error) {
            reply(Outcome.REFUSED, "The query is nested too deeply", List.of());
        }
    }

    private void reply(Outcome outcome, String reason, List<List<@Nullable String>> rows) throws IOException {
        Wire.write(replies, List.of(List.of(outcome.name(), reason)));
        Wire.write(replies, rows);
        replies.flush();
    }

    @SuppressWarnings("CatchAndPrintStackTrace") // Standard error is the child's only log.
    private void orHalt(Task task) {
        try {
            task.run();
        } catch (Throwable crash) {
            crash.printStackTrace();
            Runtime.getRuntime().halt(crash instanceof OutOfMemoryError ? OUT_OF_MEMORY_STATUS : 1);
        }
    }

    private interface Task {
        void run() throws SQLException, IOException;
    }
}
