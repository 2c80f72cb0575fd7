package dev.millrace.steps;

import java.util.concurrent.atomic.AtomicIntegerArray;

/** Notices when a hash comes twice, from any threads. It keeps only part of each, so now and then it sees a repeat that is none. */
final class Fingerprints {
    private static final int SHARE_OF_HEAP = 16;
    private static final int MOST_PROBES = 1000;

    private final AtomicIntegerArray slots;
    private volatile boolean mayRepeat;

    Fingerprints(long hashes) {
        slots = new AtomicIntegerArray((int) slotsFor(hashes));
    }

    static boolean fit(long hashes) {
        return slotsFor(hashes) * Integer.BYTES
                <= Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP);
    }

    void add(long hash) {
        int print = (int) hash == 0 ? 1 : (int) hash;
        int first = (int) (hash >>> Integer.SIZE);
        for (int probe = 0; probe < MOST_PROBES && !mayRepeat; probe++) {
            int found = slots.compareAndExchange((first + probe) & (slots.length() - 1), 0, print);
            if (found == 0) {
                return;
            }
            if (found == print) {
                break;
            }
        }
        if (!mayRepeat) {
            mayRepeat = true;
        }
    }

    boolean mayRepeat() {
        return mayRepeat;
    }

    private static long slotsFor(long hashes) {
        return 2 * Long.highestOneBit(hashes * 3 / 2 + 1);
    }
}
