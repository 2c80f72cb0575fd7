package dev.millrace.connectors.remote;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.time.Instant;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;

/**
 * A login on a file server, with the few commands that all such servers have. When the server says no, they throw a
 * {@link FileSystemException}; any other {@link IOException} means that the connection failed.
 */
public interface Session extends Closeable {
    /** A regular file or a folder. */
    record Child(String name, boolean folder, long bytes, Instant modified) {}

    /** Opens a session, or throws a {@link Failure} if the server is the wrong one or refuses the login. */
    interface Login {
        Session open() throws IOException;
    }

    /** False if the server says no. */
    static boolean succeeds(IORunnable command) throws IOException {
        try {
            command.run();
            return true;
        } catch (FileSystemException refused) {
            return false;
        }
    }

    boolean isAlive();

    /** Passes on each child as it arrives, so that a folder of any size fits. The session is busy until the last. */
    void list(String folder, Consumer<Child> each) throws IOException;

    /** Some listings give times only to the minute, and the exact one takes a command of its own. */
    default Instant modified(String folder, Child file) throws IOException {
        return file.modified();
    }

    InputStream read(String path) throws IOException;

    /** The file is complete once the stream has been closed without an exception. */
    OutputStream create(String path) throws IOException;

    /** Some servers refuse this when {@code to} exists. */
    void rename(String from, String to) throws IOException;

    void delete(String path) throws IOException;

    void makeFolder(String path) throws IOException;

    /** Any thread may call this, to abort a transfer. */
    @Override
    void close();
}
