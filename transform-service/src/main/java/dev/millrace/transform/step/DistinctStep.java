package dev.millrace.transform.step;

import dev.millrace.model.step.Distinct;
import java.util.List;

final class DistinctStep {
    private DistinctStep() {}

    static Relation apply(Distinct step, Relation input, Workspace workspace) {
        List<Field> key = step.columns() == null ? input.fields() : input.fields(step.columns());
        String table = workspace.stored(input).source();
        return workspace.store(
                input.fields(),
                table,
                "WHERE rowid IN (SELECT min(rowid) FROM %s GROUP BY %s) ORDER BY rowid"
                        .formatted(table, Field.list(key)));
    }
}
