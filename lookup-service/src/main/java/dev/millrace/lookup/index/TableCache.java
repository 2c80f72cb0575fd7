package dev.millrace.lookup.index;

import dev.millrace.model.dataset.TableVersion;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds lookup tables and their indexes in a fixed amount of memory, which is claimed before it is filled.
 *
 * <p>A table gives way to another only once it has been idle for a while. Evicting at once would have two large tables load in
 * turn, which is far slower than leaving one of them to the database.
 */
final class TableCache {
    private final StoredRows stored;
    private final long capacity;
    private final Duration idleTime;

    /** By name, the least recently used first. */
    private final Map<String, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private static final class Entry {
        private final TableVersion version;
        private final Once<PackedRows> rows;
        private final Map<List<Integer>, Once<KeyIndex>> indexes = new HashMap<>();
        private long bytes;
        private long usedAt;

        Entry(TableVersion version, Once<PackedRows> rows) {
            this.version = version;
            this.rows = rows;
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
        return claim(version, by).map(Once::get);
    }

    synchronized long bytes() {
        return entries.values().stream().mapToLong(entry -> entry.bytes).sum();
    }

    synchronized void forget(String table) {
        entries.remove(table);
    }

    private synchronized Optional<Once<KeyIndex>> claim(TableVersion version, List<Integer> by) {
        Entry entry = entries.get(version.name());
        if (entry == null || entry.version.id() < version.id()) {
            entry = new Entry(version, new Once<>(() -> stored.all(version)));
            entries.put(version.name(), entry);
        } else if (entry.version.id() > version.id()) {
            return Optional.empty();
        }
        entry.usedAt = System.nanoTime();
        if (!entry.indexes.containsKey(by)) {
            long needed = (entry.indexes.isEmpty() ? version.bytes() : 0) + KeyIndex.bytesFor(version.rows());
            if (!makeRoom(needed, entry)) {
                return Optional.empty();
            }
            Entry owner = entry;
            entry.bytes += needed;
            entry.indexes.put(by, new Once<>(() -> build(owner, by)));
        }
        return Optional.ofNullable(entry.indexes.get(by));
    }

    /** Evicts nothing unless that gives enough room. */
    private boolean makeRoom(long needed, Entry claimant) {
        long free = capacity - bytes();
        List<Entry> evicted = new ArrayList<>();
        for (Entry entry : entries.values()) {
            if (free < needed && entry != claimant && claimant.usedAt - entry.usedAt >= idleTime.toNanos()) {
                evicted.add(entry);
                free += entry.bytes;
            }
        }
        return free >= needed && (evicted.isEmpty() || entries.values().removeAll(evicted));
    }

    /** Only now is it known how many keys repeat, which takes more memory than was claimed. */
    private KeyIndex build(Entry entry, List<Integer> by) {
        KeyIndex index = new KeyIndex(
                entry.rows.get(), by.stream().mapToInt(Integer::intValue).toArray());
        synchronized (this) {
            entry.bytes += index.bytes() - KeyIndex.bytesFor(entry.version.rows());
        }
        return index;
    }
}
