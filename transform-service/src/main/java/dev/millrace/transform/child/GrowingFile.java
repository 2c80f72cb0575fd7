package dev.millrace.transform.child;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads a file that another process appends to, and may not have made yet. It ends when the writing does, or throws its failure. */
final class GrowingFile extends InputStream {
    private static final long PAUSE_MILLIS = 10;

    private final Path file;
    private final Future<?> writing;
    private @Nullable InputStream bytes;

    GrowingFile(Path file, Future<?> writing) {
        this.file = file;
        this.writing = writing;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        // Whether it is whole is asked before reading, so that no byte can come between the two.
        for (boolean isWhole = awaitEnd(0); ; isWhole = awaitEnd(PAUSE_MILLIS)) {
            try {
                bytes = bytes == null ? Files.newInputStream(file) : bytes;
            } catch (NoSuchFileException notYet) {
                if (isWhole) {
                    throw notYet;
                }
            }
            int count = bytes == null ? -1 : bytes.read(buffer, offset, length);
            if (count >= 0 || isWhole) {
                return count;
            }
        }
    }

    private boolean awaitEnd(long millis) {
        try {
            writing.get(millis, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException notYet) {
            return false;
        } catch (ExecutionException e) {
            throw Failure.of(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(CommonError.STOPPED, "The job was stopped", e);
        }
    }

    @Override
    public void close() throws IOException {
        if (bytes != null) {
            bytes.close();
        }
    }
}
