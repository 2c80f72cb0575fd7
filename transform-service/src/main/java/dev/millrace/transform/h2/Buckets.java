package dev.millrace.transform.h2;

import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;

/** Row numbers by hash, in twelve bytes a row. */
final class Buckets {
    private static final int NONE = -1;

    private final int[] hashOfRow;
    private final int[] nextOfRow;
    private final int[] firstOfBucket;

    /** Takes hashes whose upper bits are well mixed. */
    Buckets(int[] hashOfRow) {
        this.hashOfRow = hashOfRow;
        nextOfRow = new int[hashOfRow.length];
        firstOfBucket = new int[Math.max(hashOfRow.length, 1)];
        Arrays.fill(firstOfBucket, NONE);
        for (int row = hashOfRow.length - 1; row >= 0; row--) {
            int bucket = bucket(hashOfRow[row]);
            nextOfRow[row] = firstOfBucket[bucket];
            firstOfBucket[bucket] = row;
        }
    }

    /** In ascending order. */
    PrimitiveIterator.OfInt rowsWith(int hash) {
        return new PrimitiveIterator.OfInt() {
            private int next = firstOfBucket[bucket(hash)];

            @Override
            public boolean hasNext() {
                while (next != NONE && hashOfRow[next] != hash) {
                    next = nextOfRow[next];
                }
                return next != NONE;
            }

            @Override
            public int nextInt() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                int row = next;
                next = nextOfRow[row];
                return row;
            }
        };
    }

    private int bucket(int hash) {
        return (int) ((Integer.toUnsignedLong(hash) * firstOfBucket.length) >>> Integer.SIZE);
    }
}
