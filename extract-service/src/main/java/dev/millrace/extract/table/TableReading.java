package dev.millrace.extract.table;

import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.database.Zone;
import dev.millrace.model.extract.Delta;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.stage.Extraction;
import java.util.ArrayList;
import java.util.List;

/** Reads a {@code table:} extract. */
final class TableReading implements Reading {
    private final SourceJob job;
    private final Output output;
    private final List<Read> reads = new ArrayList<>();

    TableReading(SourceJob job, String dataset, String tableName, TableOptions options, boolean masking) {
        this.job = job;
        SourceTable table = job.tables().get(tableName);
        Zone zone = job.zoneFor(List.of(table), List.of(options));
        output = new Output(
                job,
                job.select(dataset, table, options, table.primaryKey(), masking, zone),
                job.conditions().of(table, options, zone));
        Delta delta = options.delta();
        if (delta == null || job.isPreview()) {
            reads.addAll(output.whole());
        } else {
            planDelta(delta);
        }
        reads.addAll(output.optedOutKeys());
    }

    private void planDelta(Delta delta) {
        Deltas deltas = new Deltas(
                job,
                List.of(output),
                List.of(new Deltas.Tracked(output, delta, output.selection().key())));
        if (deltas.changesOnly()) {
            reads.add(output.read(
                    0, session -> output.changes(editor -> deltas.scan(output, session, output.condition(), editor))));
        } else {
            reads.addAll(output.whole());
            reads.add(output.read(0, session -> deltas.scan(output, session, output.condition(), row -> {})));
        }
        reads.addAll(
                Leavers.plan(job, output, deltas, output.selection().table().primaryKey()));
    }

    @Override
    public List<SourceTable> tables() {
        return job.tablesOf(output.selection()).toList();
    }

    @Override
    public List<Read> reads() {
        return reads;
    }

    @Override
    public List<Extraction> extractions() {
        return List.of(output.extraction());
    }
}
