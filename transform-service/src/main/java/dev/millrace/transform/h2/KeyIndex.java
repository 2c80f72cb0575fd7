package dev.millrace.transform.h2;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.h2.command.query.AllColumnsForPlan;
import org.h2.engine.SessionLocal;
import org.h2.index.Cursor;
import org.h2.index.VirtualTableIndex;
import org.h2.message.DbException;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.result.SortOrder;
import org.h2.table.Column;
import org.h2.table.IndexColumn;
import org.h2.table.TableFilter;
import org.h2.util.JSR310Utils;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.h2.value.ValueTimestampTimeZone;
import org.jspecify.annotations.Nullable;

/** Finds the rows that have a key, in stored order. It is built at the first search; with no key columns it scans. */
final class KeyIndex extends VirtualTableIndex {
    private static final int NONE = -1;
    private static final int SAMPLE = 1000;

    private final MappedTable source;
    private int[] firstOfBucket = {};
    private int[] nextOfRow = {};
    private int[] hashOfRow = {};
    private double rowsOfAKey;

    KeyIndex(MappedTable source, List<Column> key) {
        super(source, source.getName() + key, IndexColumn.wrap(key.toArray(Column[]::new)));
        this.source = source;
    }

    @Override
    public boolean isFindUsingFullTableScan() {
        return columns.length == 0;
    }

    @Override
    public Cursor find(SessionLocal session, @Nullable SearchRow first, @Nullable SearchRow last, boolean reverse) {
        if (first == null || columns.length == 0) {
            int count = source.rows().count();
            return new Rows(
                    count > 0 ? 0 : NONE, row -> row + 1 < count ? row + 1 : NONE, row -> new MappedRow(source, row));
        }
        if (firstOfBucket.length == 0) {
            build(session);
        }
        int hash = hash(session, first);
        return new Rows(
                firstOfBucket[bucket(hash)],
                row -> nextOfRow[row],
                row -> hashOfRow[row] == hash ? ifEqual(session, row, first) : null);
    }

    private @Nullable Row ifEqual(SessionLocal session, int number, SearchRow key) {
        Row row = new MappedRow(source, number);
        for (int column : columnIds) {
            if (session.compare(row.getValue(column), key.getValue(column)) != 0) {
                return null;
            }
        }
        return row;
    }

    private void build(SessionLocal session) {
        int count = source.rows().count();
        hashOfRow = new int[count];
        Arrays.parallelSetAll(hashOfRow, row -> hash(session, new MappedRow(source, row)));
        nextOfRow = new int[count];
        firstOfBucket = new int[Math.max(count, 1)];
        Arrays.fill(firstOfBucket, NONE);
        for (int row = count - 1; row >= 0; row--) {
            int bucket = bucket(hashOfRow[row]);
            nextOfRow[row] = firstOfBucket[bucket];
            firstOfBucket[bucket] = row;
        }
    }

    private int bucket(int hash) {
        return (int) ((Integer.toUnsignedLong(hash) * firstOfBucket.length) >>> Integer.SIZE);
    }

    private int hash(SessionLocal session, SearchRow row) {
        int hash = 0;
        for (Column column : columns) {
            hash = (hash + hash(session, column, row.getValue(column.getColumnId()))) * 0x9E3779B1;
        }
        return hash;
    }

    /** Values that H2 holds equal hash alike, whatever their types. */
    private static int hash(SessionLocal session, Column column, Value value) {
        try {
            Value typed = value.convertTo(column.getType(), session);
            if (typed.getValueType() == Value.NUMERIC) {
                return typed.getBigDecimal().stripTrailingZeros().hashCode();
            }
            return typed instanceof ValueTimestampTimeZone
                    ? JSR310Utils.valueToInstant(typed, session).hashCode()
                    : typed.hashCode();
        } catch (DbException beyondTheColumnsRange) {
            return ValueNull.INSTANCE.hashCode();
        }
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
        if (columns.length == 0) {
            // Dearer than any search, even one that finds every row.
            return source.rows().count() + 2.0;
        }
        if (rowsOfAKey == 0) {
            rowsOfAKey = estimateRowsOfAKey(session);
        }
        return rowsOfAKey;
    }

    /** The share of sampled pairs of rows with the same key is the share of the table that a search finds. */
    private double estimateRowsOfAKey(SessionLocal session) {
        int count = source.rows().count();
        int sample = Math.min(count, SAMPLE);
        Map<Integer, Integer> seen = new HashMap<>();
        long equalPairs = 0;
        for (long i = 0; i < sample; i++) {
            int hash = hash(session, new MappedRow(source, (int) (i * count / sample)));
            equalPairs += seen.merge(hash, 1, Integer::sum) - 1;
        }
        return 1 + count * (double) equalPairs / Math.max(1, sample * (sample - 1) / 2);
    }

    /** Follows a chain of row numbers, and passes over those for which {@code reader} gives nothing. */
    private static final class Rows implements Cursor {
        private final IntUnaryOperator successor;
        private final Reader reader;
        private int next;
        private @Nullable Row current;

        Rows(int first, IntUnaryOperator successor, Reader reader) {
            this.next = first;
            this.successor = successor;
            this.reader = reader;
        }

        @Override
        public boolean next() {
            current = null;
            while (current == null && next != NONE) {
                current = reader.read(next);
                next = successor.applyAsInt(next);
            }
            return current != null;
        }

        @Override
        public @Nullable Row get() {
            return current;
        }

        @Override
        public @Nullable SearchRow getSearchRow() {
            return current;
        }

        @Override
        public boolean previous() {
            throw new UnsupportedOperationException("Rows are read forwards");
        }
    }

    private interface Reader {
        @Nullable
        Row read(int row);
    }
}
