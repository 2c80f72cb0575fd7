package dev.millrace.lookup;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.TableReport;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StageWork;
import dev.millrace.model.stage.TableOutput;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableTransaction;
import dev.millrace.reporting.TableWrite;
import dev.millrace.store.Datasets;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Replaces the lookup and custom tables that a job's queries wrote, or the one that was uploaded. */
@Singleton
final class LookupStage implements StageWork {
    private final Reporting reporting;
    private final Datasets datasets;

    LookupStage(Reporting reporting, Datasets datasets) {
        this.reporting = reporting;
        this.datasets = datasets;
    }

    @Override
    public Stage stage() {
        return Stage.LOOKUP;
    }

    /** A table that is refused fails the stage, but only after the others have been saved. */
    @Override
    public Results run(StageRequest request, Execution execution) {
        List<TableOutput> outputs = outputs(request);
        Results results = request.results();
        Failure refusal = null;
        for (int ordinal : lastWriteOfEachTable(outputs)) {
            try {
                results = results.plusTables(List.of(replace(outputs.get(ordinal), ordinal, request, execution)));
                execution.checkpoint(results);
            } catch (Failure e) {
                if (e.code().fault() != Fault.USER) {
                    throw e;
                }
                execution.checkActive();
                refusal = requireNonNullElse(refusal, e);
            }
        }
        if (refusal != null) {
            throw refusal;
        }
        return results;
    }

    private TableReport replace(TableOutput output, int ordinal, StageRequest request, Execution execution) {
        execution.progress("Saving " + output.table());
        try (TableTransaction transaction =
                TableTransaction.begin(reporting, datasets, request, List.of(output.table()))) {
            TableReport report = transaction.write(ordinal, TableWrite.replacing(output), execution);
            execution.checkActive();
            transaction.commit();
            execution.log("Saved table '%s' with %s rows".formatted(report.name(), report.rows()));
            return report;
        }
    }

    private static List<TableOutput> outputs(StageRequest request) {
        String uploaded = request.plan().uploadTable();
        if (uploaded == null) {
            return request.results().tableOutputs();
        }
        Dataset rows = request.results().extracts().get(0).dataset();
        return List.of(new TableOutput(
                uploaded, rows, null, request.plan().subscription().description()));
    }

    private static Collection<Integer> lastWriteOfEachTable(List<TableOutput> outputs) {
        Map<String, Integer> ordinals = new LinkedHashMap<>();
        for (int ordinal = 0; ordinal < outputs.size(); ordinal++) {
            ordinals.put(outputs.get(ordinal).table(), ordinal);
        }
        return ordinals.values();
    }
}
