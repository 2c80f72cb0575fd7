package dev.millrace.lookup.index;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds packed rows by the values of some columns. It never changes once built, so any number of threads may search it.
 *
 * <p>An open-addressing table of ints holds the first row of each key: the address plus one in the low bits, and in the bits
 * that addresses leave over a piece of the key's hash, which spares most visits to rows of other keys.
 */
final class KeyIndex {
    static final int NO_ROW = -1;

    private static final double LOAD_FACTOR = 0.7;

    private final PackedRows rows;
    private final int[] columns;
    private final int[] slots;
    private final int addressMask;

    /** The rows that repeat a key, sorted, each as the address of the key's first row and then its own. */
    private final long[] repeats;

    KeyIndex(PackedRows rows, int[] columns) {
        this.rows = rows;
        this.columns = columns;
        slots = new int[slotsFor(rows.count())];
        addressMask = -1 >>> Integer.numberOfLeadingZeros(rows.addressLimit());
        repeats = insertAll();
    }

    /** What an index of that many rows takes if its keys are distinct. */
    static long bytesFor(long rows) {
        return (long) Integer.BYTES * slotsFor(rows);
    }

    private static int slotsFor(long rows) {
        return (int) (rows / LOAD_FACTOR) + 1;
    }

    private long[] insertAll() {
        KeyReader stored = new KeyReader(rows, columns);
        KeyReader added = new KeyReader(rows, columns);
        LongStream.Builder repeated = LongStream.builder();
        for (int address : rows.addresses()) {
            if (added.hasNull(address)) {
                continue;
            }
            long hash = added.hash(address);
            int slot = slotOf(hash, stored, added, address);
            if (slots[slot] == 0) {
                slots[slot] = tag(hash) | (address + 1);
            } else {
                repeated.add((long) addressIn(slots[slot]) << Integer.SIZE | address);
            }
        }
        long[] sorted = repeated.build().toArray();
        Arrays.sort(sorted);
        return sorted;
    }

    PackedRows rows() {
        return rows;
    }

    long bytes() {
        return (long) Integer.BYTES * slots.length + (long) Long.BYTES * repeats.length;
    }

    /** For each key, the address of the first row that has it, or {@link #NO_ROW}. */
    int[] firstMatches(PackedRows keys) {
        KeyReader stored = new KeyReader(rows, columns);
        KeyReader wanted =
                new KeyReader(keys, IntStream.range(0, columns.length).toArray());
        int[] addresses = keys.addresses();
        long[] hashes = new long[addresses.length];
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] = wanted.hash(addresses[i]);
        }
        int[] matches = new int[hashes.length];
        prefetch(hashes, matches);
        for (int i = 0; i < hashes.length; i++) {
            matches[i] = addressIn(slots[slotOf(hashes[i], stored, wanted, addresses[i])]);
        }
        return matches;
    }

    /** The addresses of all rows with the key of a first match, in stored order. */
    IntStream allMatches(int first) {
        if (first == NO_ROW) {
            return IntStream.empty();
        }
        IntStream later = Arrays.stream(repeats, repeatsBefore(first), repeatsBefore(first + 1))
                .mapToInt(pair -> (int) pair);
        return IntStream.concat(IntStream.of(first), later);
    }

    /** No row at address zero repeats a key, so the search always ends between two entries. */
    private int repeatsBefore(int first) {
        return -Arrays.binarySearch(repeats, (long) first << Integer.SIZE) - 1;
    }

    /**
     * Touches the slots and rows that a batch will need. In loops this short the processor waits for many cache misses at
     * once, where a search waits for each in turn.
     */
    private void prefetch(long[] hashes, int[] scratch) {
        for (int i = 0; i < hashes.length; i++) {
            scratch[i] = slots[home(hashes[i])];
        }
        for (int i = 0; i < hashes.length; i++) {
            scratch[i] = addressIn(slots[candidate(hashes[i], home(hashes[i]))]);
        }
        for (int i = 0; i < hashes.length; i++) {
            if (scratch[i] != NO_ROW) {
                scratch[i] = rows.touch(scratch[i]);
            }
        }
    }

    /** The slot that holds a key, or the empty one where it belongs. */
    private int slotOf(long hash, KeyReader stored, KeyReader wanted, int wantedAddress) {
        int slot = candidate(hash, home(hash));
        while (slots[slot] != 0 && !stored.matches(addressIn(slots[slot]), wanted, wantedAddress)) {
            slot = candidate(hash, after(slot));
        }
        return slot;
    }

    /** The first slot from {@code start} on that is empty or carries the hash's tag. */
    private int candidate(long hash, int start) {
        int slot = start;
        while (slots[slot] != 0 && (slots[slot] & ~addressMask) != tag(hash)) {
            slot = after(slot);
        }
        return slot;
    }

    private int home(long hash) {
        return (int) (((hash >>> Integer.SIZE) * slots.length) >>> Integer.SIZE);
    }

    private int after(int slot) {
        return slot + 1 == slots.length ? 0 : slot + 1;
    }

    private int tag(long hash) {
        return (int) hash & ~addressMask;
    }

    private int addressIn(int entry) {
        return (entry & addressMask) - 1;
    }
}
