package dev.millrace.transform.h2;

import java.util.PrimitiveIterator;
import org.h2.index.Cursor;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.jspecify.annotations.Nullable;

/** Hands H2 the rows with the given numbers. */
final class RowCursor implements Cursor {
    private final MappedTable table;
    private final PrimitiveIterator.OfInt numbers;
    private @Nullable Row current;

    RowCursor(MappedTable table, PrimitiveIterator.OfInt numbers) {
        this.table = table;
        this.numbers = numbers;
    }

    @Override
    public boolean next() {
        current = numbers.hasNext() ? new MappedRow(table, numbers.nextInt()) : null;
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
