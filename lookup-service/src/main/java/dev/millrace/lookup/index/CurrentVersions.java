package dev.millrace.lookup.index;

import dev.millrace.model.dataset.TableVersion;
import dev.millrace.reporting.Catalog;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Knows each lookup table's newest version, and asks the catalog again only when its {@link Catalog#LEASE} has run out. */
final class CurrentVersions {
    private final Catalog catalog;
    private final Map<String, Known> known = new ConcurrentHashMap<>();

    private record Known(TableVersion version, long askedAt) {}

    CurrentVersions(Catalog catalog) {
        this.catalog = catalog;
    }

    Optional<TableVersion> of(String table) {
        long now = System.nanoTime();
        Known last = known.get(table);
        if (last != null && now - last.askedAt() < Catalog.LEASE.toNanos()) {
            return Optional.of(last.version());
        }
        Optional<TableVersion> current = catalog.version(table);
        current.ifPresentOrElse(version -> known.put(table, new Known(version, now)), () -> known.remove(table));
        return current;
    }
}
