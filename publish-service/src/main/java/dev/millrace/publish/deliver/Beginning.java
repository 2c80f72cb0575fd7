package dev.millrace.publish.deliver;

import dev.millrace.store.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** Compares what is written to it with a stream that may end sooner. */
final class Beginning extends OutputStream {
    private final InputStream start;
    private boolean same = true;

    private Beginning(InputStream start) {
        this.start = start;
    }

    /** Whether the stream holds all of the content or its first bytes, and nothing else. */
    static boolean of(ObjectStore.Content content, InputStream start) throws IOException {
        Beginning comparison = new Beginning(start);
        content.writeTo(comparison);
        return comparison.same && start.read() < 0;
    }

    @Override
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (same) {
            byte[] read = start.readNBytes(length);
            same = Arrays.equals(read, 0, read.length, bytes, offset, offset + read.length);
        }
    }
}
