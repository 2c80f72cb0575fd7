package dev.millrace.store;

import dev.millrace.model.dataset.Part;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads parts in turn, and checks each one's size and checksum at its end. */
final class PartsStream extends InputStream {
    private final ObjectStore store;
    private final Deque<Part> parts;
    private final CRC32C checksum = new CRC32C();
    private @Nullable InputStream current;
    private long bytes;

    PartsStream(ObjectStore store, List<Part> parts) {
        this.store = store;
        this.parts = new ArrayDeque<>(parts);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        while (!parts.isEmpty()) {
            if (current == null) {
                current = store.read(parts.getFirst().key());
            }
            int count = current.read(buffer, offset, length);
            if (count >= 0) {
                checksum.update(buffer, offset, count);
                bytes += count;
                return count;
            }
            finish(parts.removeFirst());
        }
        return -1;
    }

    private void finish(Part part) throws IOException {
        close();
        if (bytes != part.bytes() || checksum.getValue() != part.crc32c()) {
            throw new Failure(
                    CommonError.DATASET_DAMAGED,
                    "'%s' has changed in the store since it was written; start a new job".formatted(part.key()));
        }
        bytes = 0;
        checksum.reset();
    }

    @Override
    public void close() throws IOException {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
