package dev.millrace.publish.load;

import dev.millrace.model.job.TableReport;
import dev.millrace.model.json.Fields;
import dev.millrace.model.publish.Load;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableTransaction;
import dev.millrace.reporting.TableWrite;
import dev.millrace.store.Datasets;
import java.util.ArrayList;
import java.util.List;

/** Loads a job's datasets into reporting tables. */
public final class Loads {
    private final Reporting reporting;
    private final Datasets datasets;

    public Loads(Reporting reporting, Datasets datasets) {
        this.reporting = reporting;
        this.datasets = datasets;
    }

    /** Does the work of every enabled load, and finds whatever is wrong with it. Readers see nothing of it yet. */
    public PreparedLoads prepare(StageRequest request, Execution execution) {
        List<Load> loads = request.plan().subscription().enabledLoads();
        if (loads.isEmpty()) {
            return new PreparedLoads(null, List.of(), execution);
        }
        List<String> tables = loads.stream().map(Load::table).toList();
        LoadPlanner planner =
                new LoadPlanner(request, reporting.catalog().versions(tables).keySet(), datasets, execution);
        List<TableWrite> writes = loads.stream().map(planner::writeFor).toList();
        TableTransaction transaction = TableTransaction.begin(reporting, datasets, request, tables);
        try {
            List<TableReport> reports = new ArrayList<>();
            for (int ordinal = 0; ordinal < writes.size(); ordinal++) {
                TableWrite write = writes.get(ordinal);
                execution.progress("Loading " + write.table());
                execution.log("Loading %s rows into table '%s' (%s%s)"
                        .formatted(
                                write.dataset().rows(),
                                write.table(),
                                Fields.spelling(write.effect()),
                                write.key().isEmpty() ? "" : ", key " + String.join(", ", write.key())));
                reports.add(transaction.write(ordinal, write, execution));
            }
            return new PreparedLoads(transaction, reports, execution);
        } catch (RuntimeException e) {
            transaction.close();
            throw e;
        }
    }
}
