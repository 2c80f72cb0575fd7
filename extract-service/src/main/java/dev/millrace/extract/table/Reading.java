package dev.millrace.extract.table;

import dev.millrace.extract.database.SourceTable;
import dev.millrace.model.stage.Extraction;
import java.util.List;

/** One extract, from its plan before the snapshot to its datasets. */
interface Reading {
    /** The tables that it is known to read. */
    List<SourceTable> tables();

    /** Called once, when the snapshot has begun. */
    List<Read> reads();

    /** Called when all the reads have run. */
    List<Extraction> extractions();
}
