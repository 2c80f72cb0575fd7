package dev.millrace.transform.h2;

import java.util.stream.IntStream;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueNull;

/** A row as H2 sees it. A cell becomes a value when the query first reads it. */
final class MappedRow extends Row {
    private final MappedTable table;
    private final MappedRows.Cells cells;
    private final Value[] values;

    MappedRow(MappedTable table, int row) {
        this.table = table;
        values = new Value[table.getColumns().length];
        cells = table.rows().cells(row, values.length);
        key = row + 1L;
    }

    @Override
    public Value getValue(int column) {
        if (column == ROWID_INDEX) {
            return ValueBigint.get(key);
        }
        if (values[column] == null) {
            String text = cells.get(column);
            values[column] = text == null ? ValueNull.INSTANCE : table.parse(column, text);
        }
        return values[column];
    }

    @Override
    public Value[] getValueList() {
        return IntStream.range(0, values.length).mapToObj(this::getValue).toArray(Value[]::new);
    }

    @Override
    public int getColumnCount() {
        return values.length;
    }

    @Override
    public int getMemory() {
        return MEMORY_CALCULATE;
    }

    @Override
    public void setValue(int column, Value value) {
        throw new UnsupportedOperationException("An input is read-only");
    }

    @Override
    public void copyFrom(SearchRow source) {
        throw new UnsupportedOperationException("An input is read-only");
    }
}
