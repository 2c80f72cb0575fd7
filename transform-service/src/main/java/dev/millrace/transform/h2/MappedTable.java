package dev.millrace.transform.h2;

import dev.millrace.transform.child.ChildFolder;
import dev.millrace.transform.engine.PortableType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.h2.api.TableEngine;
import org.h2.command.ddl.CreateTableData;
import org.h2.command.query.AllColumnsForPlan;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.index.Index;
import org.h2.message.DbException;
import org.h2.result.SortOrder;
import org.h2.table.Column;
import org.h2.table.PlanItem;
import org.h2.table.Table;
import org.h2.table.TableFilter;
import org.h2.table.TableType;
import org.h2.table.VirtualTable;
import org.h2.value.Value;
import org.h2.value.ValueNumeric;
import org.h2.value.ValueVarbinary;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/**
 * A read-only H2 table over a dataset's files. Nothing is inserted, and the planner is offered a hash index on whatever
 * the query compares for equality, so a join needs no declared index.
 */
public final class MappedTable extends VirtualTable {
    private final SessionLocal owner;
    private final CompletableFuture<MappedRows> rows;
    private final KeyIndex scan;
    private final Map<TableFilter, List<Equality>> equalities = new HashMap<>();
    private final Map<List<Equality>, KeyIndex> indexes = new HashMap<>();
    private List<Index> offered = List.of();

    private MappedTable(CreateTableData table) {
        super(table.schema, table.id, table.tableName);
        setColumns(table.columns.toArray(Column[]::new));
        setTemporary(true);
        owner = table.session;
        scan = new KeyIndex(this, List.of(), null);
        int count = Integer.parseInt(table.tableEngineParams.get(0));
        List<Path> files = table.tableEngineParams.stream()
                .skip(1)
                .map(ChildFolder.own().inputs()::resolve)
                .toList();
        rows = CompletableFuture.supplyAsync(() -> new MappedRows(files, count));
    }

    MappedRows rows() {
        return rows.join();
    }

    Value parse(int index, String text) {
        try {
            return parse(columns[index], text);
        } catch (DbException | NumberFormatException misfit) {
            throw DbException.fromUser("22000", PortableType.MISFIT.formatted(getName(), columns[index].getName()));
        }
    }

    private Value parse(Column column, String text) {
        return switch (column.getType().getValueType()) {
            case Value.VARCHAR -> ValueVarchar.get(text);
            // The text has the right scale, which in a numeric without a precision differs from row to row.
            case Value.NUMERIC -> ValueNumeric.get(new BigDecimal(text));
            case Value.VARBINARY ->
                ValueVarbinary.getNoCopy(HexFormat.of().parseHex(text, "\\x".length(), text.length()));
            default -> ValueVarchar.get(text).convertForAssignTo(column.getType(), owner, column);
        };
    }

    @Override
    public PlanItem getBestPlanItem(
            SessionLocal session,
            int @Nullable [] masks,
            TableFilter[] filters,
            int filter,
            SortOrder order,
            AllColumnsForPlan used,
            boolean isSelect) {
        // The index is listed only while H2 prices it: elsewhere it would take a listed index to be sorted.
        offered = List.of(indexFor(List.of(filters).subList(filter, filters.length)));
        try {
            return super.getBestPlanItem(session, masks, filters, filter, order, used, isSelect);
        } finally {
            offered = List.of();
        }
    }

    @Override
    public List<Index> getIndexes() {
        return offered;
    }

    @Override
    public Index getScanIndex(SessionLocal session) {
        return scan;
    }

    /** Takes the tables that are still to be read under some join order, of which this is the first. */
    private KeyIndex indexFor(List<TableFilter> unread) {
        TableFilter first = unread.get(0);
        TableFilter reader = first;
        List<@Nullable Expression> conditions = new ArrayList<>();
        conditions.add(first.getJoinCondition());
        // A join in brackets is planned under the name of the brackets, whose condition binds its first table too.
        while (reader.getNestedJoin() != null) {
            reader = reader.getNestedJoin();
            conditions.add(reader.getJoinCondition());
        }
        if (!reader.getTable().equals(this) || reader.getSelect() == null) {
            return scan;
        }
        // WHERE comes after an outer join: rows that it would leave out must still count as matches.
        if (!reader.isJoinOuter() && !reader.isJoinOuterIndirect()) {
            conditions.add(reader.getSelect().getCondition());
        }
        return indexFor(reader, conditions, unread);
    }

    private KeyIndex indexFor(TableFilter reader, List<@Nullable Expression> conditions, List<TableFilter> unread) {
        List<Equality> known = equalities
                .computeIfAbsent(
                        reader,
                        table -> conditions.stream()
                                .flatMap(condition -> Equality.in(condition, table))
                                .toList())
                .stream()
                .filter(equality -> equality.isKnownBefore(unread))
                .toList();
        return known.isEmpty() ? scan : indexes.computeIfAbsent(known, key -> new KeyIndex(this, key, reader));
    }

    @Override
    public TableType getTableType() {
        return TableType.EXTERNAL_TABLE_ENGINE;
    }

    /** H2 writes no definition of a temporary table, and checks rights on it only if it is global. */
    @Override
    public boolean isGlobalTemporary() {
        return true;
    }

    @Override
    public boolean canDrop() {
        return true;
    }

    @Override
    public long getMaxDataModificationId() {
        return 0;
    }

    @Override
    public boolean isDeterministic() {
        return true;
    }

    @Override
    public boolean canGetRowCount(SessionLocal session) {
        return true;
    }

    @Override
    public long getRowCount(SessionLocal session) {
        return rows().count();
    }

    @Override
    public long getRowCountApproximation(SessionLocal session) {
        return rows().count();
    }

    /** Named in {@code CREATE TABLE ... ENGINE}, with the number of rows and then the files as its parameters. */
    public static final class Factory implements TableEngine {
        @Override
        public Table createTable(CreateTableData table) {
            return new MappedTable(table);
        }
    }
}
