package dev.millrace.config.key;

import dev.millrace.config.Control;
import dev.millrace.config.notify.Notice;
import dev.millrace.config.notify.SigningSecret;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.json.Json;
import dev.millrace.model.secret.Keyring;
import dev.millrace.model.stage.Plan;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Brings every stored secret under the first key, and leaves as it is one that no key opens. It is safe beside running
 * jobs, and can be repeated.
 */
@Singleton
public final class Reencryption {
    private static final int BATCH = 200;
    private static final List<SealedColumn> COLUMNS = List.of(
            new SealedColumn(
                    "revision", "id", "body", "kind", kind -> Kind.valueOf(kind).type()),
            new SealedColumn("job", "number", "plan", "''", any -> Plan.class),
            new SealedColumn("notification", "id", "notice", "''", any -> Notice.class),
            new SealedColumn("webhook_secret", "id", "secret", "''", any -> SigningSecret.class));

    private final Json sealed;
    private final Json firstKeyOnly;

    /** Counts of records, each a revision, a job's plan, a pending notification or a webhook's signing secret. */
    public record Outcome(long reencrypted, long unchanged, long unreadable) {}

    record Row(Long id, String kind, String text) {}

    private record SealedColumn(String table, String id, String name, String kind, Function<String, Class<?>> type) {}

    private enum Fate {
        REENCRYPTED,
        UNCHANGED,
        UNREADABLE
    }

    Reencryption(Json sealed, Keyring keys) {
        this.sealed = sealed;
        firstKeyOnly = Json.sealed(keys.firstOnly());
    }

    Outcome run() {
        Map<Fate, Long> counts = new EnumMap<>(Fate.class);
        for (SealedColumn column : COLUMNS) {
            for (List<Row> rows = after(column, 0);
                    !rows.isEmpty();
                    rows = after(column, rows.get(rows.size() - 1).id())) {
                rows.forEach(row -> counts.merge(reencrypt(column, row), 1L, Long::sum));
            }
        }
        return new Outcome(
                counts.getOrDefault(Fate.REENCRYPTED, 0L),
                counts.getOrDefault(Fate.UNCHANGED, 0L),
                counts.getOrDefault(Fate.UNREADABLE, 0L));
    }

    private static List<Row> after(SealedColumn column, long id) {
        String sql =
                "SELECT %2$s, %4$s AS kind, %3$s FROM %1$s WHERE %2$s > ?1 AND %3$s IS NOT NULL ORDER BY %2$s LIMIT ?2"
                        .formatted(column.table(), column.id(), column.name(), column.kind());
        return Control.call(() -> Control.select(Row.class, sql, id, BATCH));
    }

    /** One transaction a row, so that it never holds a lock while it waits for another. */
    private Fate reencrypt(SealedColumn column, Row row) {
        Class<?> type = column.type().apply(row.kind());
        Object value = sealed.read(row.text(), type);
        int lost = Json.unreadableIn(value).size();
        boolean needsOlderKey =
                Json.unreadableIn(firstKeyOnly.read(row.text(), type)).size() > lost;
        if (needsOlderKey) {
            // A notification that has been sent meanwhile must stay empty.
            String sql = "UPDATE %1$s SET %3$s = ?1 WHERE %2$s = ?2 AND %3$s = ?3"
                    .formatted(column.table(), column.id(), column.name());
            Control.run(() ->
                    Control.sql(sql, sealed.write(value), row.id(), row.text()).executeUpdate());
        }
        return lost > 0 ? Fate.UNREADABLE : needsOlderKey ? Fate.REENCRYPTED : Fate.UNCHANGED;
    }
}
