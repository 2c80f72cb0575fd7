package dev.millrace.extract.table;

import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.delta.DeltaScan;
import dev.millrace.extract.delta.Versions;
import dev.millrace.model.extract.Delta;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.stage.Extraction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a {@code table:} extract. */
final class TableReading implements Reading {
    private final SourceJob job;
    private final Output output;
    private final List<Read> reads = new ArrayList<>();

    TableReading(SourceJob job, String dataset, String tableName, TableOptions options, boolean masking) {
        this.job = job;
        SourceTable table = job.tables().get(tableName);
        output = new Output(
                job,
                job.select(dataset, table, options, table.primaryKey(), masking),
                job.conditions().of(table, options));
        Delta delta = options.delta();
        if (delta == null || job.isPreview()) {
            reads.addAll(output.whole());
        } else {
            planDelta(dataset, delta);
        }
        reads.addAll(output.optedOutKeys());
    }

    private void planDelta(String dataset, Delta delta) {
        Versions versions = job.versions(output.selection(), delta, List.of(output));
        Optional<String> whyFull = job.whyFull(dataset, versions);
        DeltaScan scan = job.scan(dataset, versions, whyFull.isEmpty());
        scan.notes().forEach(output::note);
        if (whyFull.isPresent()) {
            output.note("Read everything: " + whyFull.get());
            reads.addAll(output.whole());
            reads.add(output.read(0, session -> output.scan(scan, session, output.condition(), row -> {})));
        } else {
            String among = Conditions.allOf(
                    List.of(output.condition(), job.conditions().filter(delta.filter())));
            reads.add(output.read(0, session -> output.changes(editor -> output.scan(scan, session, among, editor))));
        }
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
