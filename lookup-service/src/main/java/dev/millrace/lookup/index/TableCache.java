package dev.millrace.lookup.index;

import dev.millrace.model.dataset.TableVersion;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds lookup tables and their indexes in a fixed amount of memory, which is claimed before it is filled.
 *
 * <p>An index gives way to another only once it has been idle for a while, and a table's rows go with its last index. Evicting
 * at once would have two large tables load in turn, which is far slower than leaving one of them to the database.
 */
final class TableCache {
    private final StoredRows stored;
    private final long capacity;
    private final Duration idleTime;
    private final Map<String, Table> tables = new HashMap<>();

    private final class Table {
        private final TableVersion version;
        private final Map<List<Integer>, Index> indexes = new HashMap<>();

        /** What the indexes took that turned out too large, so that they are not built again in vain. */
        private final Map<List<Integer>, Long> measured = new HashMap<>();

        Table(TableVersion version) {
            this.version = version;
        }

        long bytes() {
            return indexes.isEmpty()
                    ? 0
                    : version.bytes()
                            + indexes.values().stream()
                                    .mapToLong(index -> index.bytes)
                                    .sum();
        }

        /** The rows that its indexes share. */
        Once<PackedRows> rows() {
            return indexes.values().stream()
                    .findAny()
                    .map(index -> index.rows)
                    .orElseGet(() -> new Once<>(() -> stored.all(version)));
        }
    }

    private final class Index {
        private final Table table;
        private final List<Integer> by;
        private final Once<PackedRows> rows;
        private final Once<KeyIndex> keys = new Once<>(() -> build(this));
        private long bytes;
        private long usedAt;

        Index(Table table, List<Integer> by) {
            this.table = table;
            this.by = by;
            rows = table.rows();
            bytes = table.measured.getOrDefault(by, KeyIndex.bytesFor(table.version.rows()));
        }
    }

    /** A value that the first caller makes while the others wait. After a failure the next caller tries again. */
    private static final class Once<T> {
        private final Supplier<T> maker;
        private @Nullable T value;

        Once(Supplier<T> maker) {
            this.maker = maker;
        }

        synchronized T get() {
            if (value == null) {
                value = maker.get();
            }
            return value;
        }
    }

    TableCache(StoredRows stored, long capacity, Duration idleTime) {
        this.stored = stored;
        this.capacity = capacity;
        this.idleTime = idleTime;
    }

    /** The index of a version on some columns, loaded if need be; nothing if there is no room for it. */
    Optional<KeyIndex> index(TableVersion version, List<Integer> by) {
        return claim(version, by).map(index -> index.keys.get());
    }

    synchronized long bytes() {
        return tables.values().stream().mapToLong(Table::bytes).sum();
    }

    synchronized void forget(String table) {
        tables.remove(table);
    }

    private synchronized Optional<Index> claim(TableVersion version, List<Integer> by) {
        Table table = tables.get(version.name());
        if (table == null || table.version.id() < version.id()) {
            table = new Table(version);
            tables.put(version.name(), table);
        } else if (table.version.id() > version.id()) {
            return Optional.empty();
        }
        Index index = table.indexes.get(by);
        if (index == null) {
            index = new Index(table, by);
            table.indexes.put(by, index);
            if (!makeRoomFor(index)) {
                return Optional.empty();
            }
        }
        index.usedAt = System.nanoTime();
        return Optional.of(index);
    }

    /** Evicts idle indexes, the least recently used first, if that brings the cache within its size; otherwise only the claimant. */
    private boolean makeRoomFor(Index claimant) {
        long now = System.nanoTime();
        List<Index> idle = tables.values().stream()
                .flatMap(table -> table.indexes.values().stream())
                .filter(index -> index != claimant && now - index.usedAt >= idleTime.toNanos())
                .sorted(Comparator.comparingLong(index -> index.usedAt - now))
                .toList();
        long excess = bytes() - capacity;
        for (int i = 0; i < idle.size() && excess > 0; i++) {
            excess -= evict(idle.get(i));
        }
        if (excess > 0) {
            idle.forEach(index -> index.table.indexes.put(index.by, index));
            evict(claimant);
        }
        return excess <= 0;
    }

    /** Gives the bytes that this frees. */
    private static long evict(Index index) {
        long before = index.table.bytes();
        index.table.indexes.remove(index.by, index);
        return before - index.table.bytes();
    }

    /** Only now is it known how many keys repeat. If that leaves no room, the index serves just the calls that wait for it. */
    private KeyIndex build(Index index) {
        KeyIndex keys = new KeyIndex(
                index.rows.get(), index.by.stream().mapToInt(Integer::intValue).toArray());
        synchronized (this) {
            index.bytes = keys.bytes();
            if (!makeRoomFor(index)) {
                index.table.measured.put(index.by, index.bytes);
            }
        }
        return keys;
    }
}
