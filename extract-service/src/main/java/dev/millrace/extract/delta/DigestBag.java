package dev.millrace.extract.delta;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Counts digests in a hash table that moves from the heap to mapped scratch files as it grows. For one thread. */
public final class DigestBag {
    private static final int SLOT_BYTES = 16;
    private static final int LOW = 8;
    /** Holds the count plus one, so that zero marks a free slot. */
    private static final int COUNT = 12;

    private static final int HEAP_SLOTS = 1 << 16;
    /** A buffer can't be larger than 2 GB. */
    private static final int SEGMENT_SLOTS = 1 << 26;

    private final Path scratch;
    private List<ByteBuffer> segments;
    private long slots;
    private long used;

    /** @param expected how many digests to make room for at once */
    public DigestBag(Path scratch, long expected) {
        this.scratch = scratch;
        slots = Math.max(1024, Long.highestOneBit(expected * 3));
        segments = allocate(slots);
    }

    /** Tells whether it is the only one of its value. */
    public boolean add(Digest digest) {
        if (used * 4 >= slots * 3) {
            grow();
        }
        long slot = find(digest);
        int stored = segment(slot).getInt(offset(slot) + COUNT);
        if (stored == 0) {
            used++;
        }
        put(slot, digest, Math.max(stored, 1) + 1);
        return stored <= 1;
    }

    /** Takes one out, and tells whether there was one. */
    public boolean remove(Digest digest) {
        long slot = find(digest);
        int stored = segment(slot).getInt(offset(slot) + COUNT);
        if (stored > 1) {
            put(slot, digest, stored - 1);
        }
        return stored > 1;
    }

    /** The digest's slot, or the free one where it belongs. */
    private long find(Digest digest) {
        for (long slot = digest.high() & (slots - 1); ; slot = (slot + 1) & (slots - 1)) {
            ByteBuffer segment = segment(slot);
            int at = offset(slot);
            if (segment.getInt(at + COUNT) == 0
                    || (segment.getLong(at) == digest.high() && segment.getInt(at + LOW) == digest.low())) {
                return slot;
            }
        }
    }

    private void put(long slot, Digest digest, int stored) {
        int at = offset(slot);
        segment(slot).putLong(at, digest.high()).putInt(at + LOW, digest.low()).putInt(at + COUNT, stored);
    }

    private void grow() {
        List<ByteBuffer> old = segments;
        slots *= 2;
        segments = allocate(slots);
        for (ByteBuffer segment : old) {
            for (int at = 0; at < segment.capacity(); at += SLOT_BYTES) {
                int stored = segment.getInt(at + COUNT);
                if (stored != 0) {
                    Digest digest = new Digest(segment.getLong(at), segment.getInt(at + LOW));
                    put(find(digest), digest, stored);
                }
            }
        }
    }

    private ByteBuffer segment(long slot) {
        return segments.get((int) (slot / SEGMENT_SLOTS));
    }

    private static int offset(long slot) {
        return (int) (slot % SEGMENT_SLOTS) * SLOT_BYTES;
    }

    private List<ByteBuffer> allocate(long count) {
        if (count <= HEAP_SLOTS) {
            return List.of(ByteBuffer.allocate((int) count * SLOT_BYTES));
        }
        try (FileChannel file =
                FileChannel.open(Files.createTempFile(scratch, "digests-", ""), READ, WRITE, DELETE_ON_CLOSE)) {
            List<ByteBuffer> mapped = new ArrayList<>();
            for (long first = 0; first < count; first += SEGMENT_SLOTS) {
                mapped.add(file.map(
                        FileChannel.MapMode.READ_WRITE,
                        first * SLOT_BYTES,
                        Math.min(count, SEGMENT_SLOTS) * SLOT_BYTES));
            }
            return mapped;
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }
}
