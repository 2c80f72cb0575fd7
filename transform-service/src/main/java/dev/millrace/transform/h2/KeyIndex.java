package dev.millrace.transform.h2;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.h2.command.query.AllColumnsForPlan;
import org.h2.engine.SessionLocal;
import org.h2.index.Cursor;
import org.h2.index.VirtualTableIndex;
import org.h2.message.DbException;
import org.h2.result.SearchRow;
import org.h2.result.SortOrder;
import org.h2.table.IndexColumn;
import org.h2.table.TableFilter;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A hash index for some equalities of one query. It may give too many rows, since H2 still tests its conditions on each,
 * so it can always fall back on a scan: for the first search, which may be the only one, and when a key can't be worked
 * out, which is H2's to report if the query gets that far.
 */
final class KeyIndex extends VirtualTableIndex {
    private static final int SAMPLE = 1000;

    private final MappedTable source;
    private final List<Equality> equalities;
    private final @Nullable TableFilter reader;
    private long searches;
    private @Nullable Buckets buckets;
    private double cost;

    /** With no equalities, and then no reader, it only scans. */
    KeyIndex(MappedTable source, List<Equality> equalities, @Nullable TableFilter reader) {
        super(source, source.getName() + "_key", new IndexColumn[0]);
        this.source = source;
        this.equalities = equalities;
        this.reader = reader;
    }

    /** Keeps H2 from working out bounds: the search evaluates its probes itself. */
    @Override
    public boolean isFindUsingFullTableScan() {
        return true;
    }

    @Override
    public Cursor find(SessionLocal session, @Nullable SearchRow first, @Nullable SearchRow last, boolean reverse) {
        try {
            if (++searches == 2 && !equalities.isEmpty()) {
                buckets = new Buckets(IntStream.range(0, source.rows().count())
                        .map(row -> keyHash(session, row))
                        .toArray());
            }
            return buckets == null ? scan() : new RowCursor(source, search(session, buckets));
        } catch (DbException noKey) {
            return scan();
        }
    }

    private Cursor scan() {
        return new RowCursor(source, IntStream.range(0, source.rows().count()).iterator());
    }

    private PrimitiveIterator.OfInt search(SessionLocal session, Buckets built) {
        int hash = 0;
        for (Equality equality : equalities) {
            Value probe = equality.probe().getValue(session);
            if (probe.getValueType() == Value.NULL && !equality.matchesNull()) {
                return IntStream.empty().iterator();
            }
            hash = mix(hash, equality.hash(probe, session));
        }
        return built.rowsWith(hash);
    }

    private int keyHash(SessionLocal session, int row) {
        requireNonNull(reader).set(new MappedRow(source, row));
        int hash = 0;
        for (Equality equality : equalities) {
            hash = mix(hash, equality.hash(equality.key().getValue(session), session));
        }
        return hash;
    }

    private static int mix(int hash, int more) {
        return (hash + more) * 0x9E3779B1;
    }

    @Override
    public double getCost(
            SessionLocal session,
            int @Nullable [] masks,
            TableFilter[] filters,
            int filter,
            SortOrder order,
            AllColumnsForPlan used,
            boolean isSelect) {
        if (cost == 0) {
            // A scan is dearer than any search, even one that finds every row.
            cost = equalities.isEmpty()
                    ? source.rows().count() + 2.0
                    : 1 + source.rows().count() * shareOfAKey(session);
        }
        return cost;
    }

    /** The share of sampled pairs of rows that have the same key is the share of the table that a search finds. */
    private double shareOfAKey(SessionLocal session) {
        int count = source.rows().count();
        int sample = Math.min(count, SAMPLE);
        Map<Integer, Integer> seen = new HashMap<>();
        double equalPairs = 0;
        try {
            for (long at = 0; at < sample; at++) {
                equalPairs += seen.merge(keyHash(session, (int) (at * count / sample)), 1, Integer::sum) - 1;
            }
        } catch (DbException noKey) {
            return 1;
        }
        return equalPairs / Math.max(1, sample * (sample - 1) / 2);
    }
}
