package dev.millrace.publish;

import dev.millrace.connectors.Connectors;
import dev.millrace.connectors.FileMoves;
import dev.millrace.model.job.Stage;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.StageWork;
import dev.millrace.publish.deliver.Delivery;
import dev.millrace.publish.load.Loads;
import dev.millrace.publish.load.PreparedLoads;
import dev.millrace.reporting.Reporting;
import dev.millrace.store.Datasets;
import jakarta.inject.Singleton;

/**
 * Delivers a job's files and runs its loads. Whatever can be found wrong is found before anything shows outside; from
 * then on the stage rolls forward, and every step can be repeated by a later attempt.
 */
@Singleton
public final class PublishStage implements StageWork {
    private final Datasets datasets;
    private final Connectors connectors;
    private final Loads loads;

    public PublishStage(Datasets datasets, Reporting reporting) {
        this.loads = new Loads(reporting, datasets);
        this.datasets = datasets;
        this.connectors = new Connectors(datasets.store());
    }

    @Override
    public Stage stage() {
        return Stage.PUBLISH;
    }

    @Override
    public Results run(StageRequest request, Execution execution) {
        Results results;
        try (Delivery delivery = Delivery.of(request, execution, datasets, connectors)) {
            delivery.stage();
            try (PreparedLoads prepared = loads.prepare(request, execution)) {
                results = delivery.deliver().plusTables(prepared.commit());
                execution.checkpoint(results);
            }
        }
        return FileMoves.apply(connectors, request.with(results), execution);
    }
}
