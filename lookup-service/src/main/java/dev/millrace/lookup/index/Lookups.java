package dev.millrace.lookup.index;

import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableKind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Answers lookups from each table's newest version: from memory where that has room, else from the database. */
public final class Lookups {
    private final CurrentVersions versions;
    private final StoredRows stored;
    private final TableCache cache;

    /** A table in the cache gives way to another once it has not been asked for {@code idleTime}. */
    public Lookups(Reporting reporting, long cacheBytes, Duration idleTime) {
        versions = new CurrentVersions(reporting.catalog());
        stored = new StoredRows(reporting);
        cache = new TableCache(stored, cacheBytes, idleTime);
    }

    /** Takes a request as JSON, and gives the reply as JSON. */
    public byte[] answer(String table, String body) {
        LookupRequest request = LookupRequest.parse(body);
        TableVersion version = newest(table);
        int select = position(version, request.select());
        List<Integer> by =
                request.by().stream().map(column -> position(version, column)).toList();
        return cache.index(version, by)
                .map(index -> LookupReply.to(request, index, select))
                .orElseGet(() -> {
                    PackedRows matching = stored.matching(version, by, select, request);
                    return LookupReply.to(
                            request,
                            new KeyIndex(matching, IntStream.range(0, by.size()).toArray()),
                            by.size());
                });
    }

    public long cachedBytes() {
        return cache.bytes();
    }

    private TableVersion newest(String table) {
        Optional<TableVersion> version = TableKind.LOOKUP.allows(table) ? versions.of(table) : Optional.empty();
        if (version.isEmpty()) {
            cache.forget(table);
            throw TableKind.LOOKUP.notFound(table);
        }
        return version.get();
    }

    private static int position(TableVersion table, String column) {
        int position = table.indexOf(column);
        if (position < 0) {
            throw new Failure(
                    CommonError.UNKNOWN_COLUMN,
                    "Lookup table '%s' has no column '%s'; choose one of %s"
                            .formatted(table.name(), column, String.join(", ", table.columnNames())));
        }
        return position;
    }
}
