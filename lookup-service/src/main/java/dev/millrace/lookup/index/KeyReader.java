package dev.millrace.lookup.index;

/** Hashes and compares the key columns of packed rows. It is for one thread. */
final class KeyReader {
    private final PackedRows rows;
    private final int[] columns;
    private final Cell cell = new Cell();

    KeyReader(PackedRows rows, int[] columns) {
        this.rows = rows;
        this.columns = columns;
    }

    long hash(int address) {
        long hash = 0xCBF29CE484222325L;
        for (int column : columns) {
            hash = rows.read(address, column, cell).addTo(hash);
        }
        // Both halves are used, and FNV alone mixes them poorly.
        hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
        return hash ^ (hash >>> 29);
    }

    boolean hasNull(int address) {
        for (int column : columns) {
            if (rows.read(address, column, cell).isNull()) {
                return true;
            }
        }
        return false;
    }

    boolean matches(int address, KeyReader other, int otherAddress) {
        for (int i = 0; i < columns.length; i++) {
            Cell theirs = other.rows.read(otherAddress, other.columns[i], other.cell);
            if (!rows.read(address, columns[i], cell).matches(theirs)) {
                return false;
            }
        }
        return true;
    }
}
