package dev.millrace.steps;

/** Notices when a hash comes twice, from any threads. It keeps only part of each, so now and then it sees a repeat that is none. */
final class Fingerprints {
    private static final int SHARE_OF_HEAP = 16;
    private static final int MOST_PROBES = 1000;

    private final int[] slots;
    private volatile boolean mayRepeat;

    Fingerprints(long hashes) {
        slots = new int[(int) slotsFor(hashes)];
    }

    static boolean fit(long hashes) {
        return slotsFor(hashes) * Integer.BYTES
                <= Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP);
    }

    /** Nearly each one misses the cache, so they come in bulk: the processor then waits for many at once. */
    synchronized void addAll(long[] hashes, int count) {
        boolean allNew = !mayRepeat;
        for (int index = 0; index < count && allNew; index++) {
            allNew = add(hashes[index]);
        }
        mayRepeat = !allNew;
    }

    private boolean add(long hash) {
        int print = (int) hash == 0 ? 1 : (int) hash;
        int first = (int) (hash >>> Integer.SIZE);
        for (int probe = 0; probe < MOST_PROBES; probe++) {
            int slot = (first + probe) & (slots.length - 1);
            if (slots[slot] == 0) {
                slots[slot] = print;
                return true;
            }
            if (slots[slot] == print) {
                break;
            }
        }
        return false;
    }

    boolean mayRepeat() {
        return mayRepeat;
    }

    private static long slotsFor(long hashes) {
        return 2 * Long.highestOneBit(hashes * 3 / 2 + 1);
    }
}
