package dev.millrace.extract.table;

import static java.util.Objects.requireNonNull;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.Source;
import dev.millrace.extract.database.SourceError;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.ModelFit;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.store.Datasets;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** Reads all that a job takes from one database, from one snapshot. */
public final class DatabaseExtractor {
    private final Tools tools;

    /** @param readers the most sessions that read side by side for one job */
    public record Tools(Datasets datasets, Pseudonymizer pseudonymizer, int readers, Clock clock) {}

    public DatabaseExtractor(Tools tools) {
        this.tools = tools;
    }

    /** @param extracts table and model extracts */
    public List<Extraction> extract(
            Source source, List<Extract> extracts, StageRequest request, DataFlow flow, Execution execution) {
        try (Session session = source.open(execution)) {
            execution.log("Connection '%s' is %s".formatted(source.name(), session.version()));
            SourceJob job = new SourceJob(session, extracts, request, execution, flow, tools);
            List<Reading> readings = extracts.stream()
                    .flatMap(extract -> plan(job, extract).stream())
                    .toList();
            Snapshot snapshot = new Snapshot(
                    session,
                    readings.stream()
                            .flatMap(reading -> reading.tables().stream())
                            .toList(),
                    execution);
            snapshot.read(
                    readings.stream()
                            .flatMap(reading -> reading.reads().stream())
                            .toList(),
                    tools.readers());
            return readings.stream()
                    .flatMap(reading -> reading.extractions().stream())
                    .toList();
        }
    }

    private static List<Reading> plan(SourceJob job, Extract extract) {
        if (extract instanceof TableExtract table) {
            return List.of(Read.naming(
                    table.as(),
                    () -> new TableReading(job, table.as(), table.table(), table.options(), table.maskOptOuts())));
        }
        ModelExtract records = (ModelExtract) extract;
        DataModel model = job.request().plan().dataModel(records.model());
        return Read.naming(model.name(), () -> {
            List<Problem> problems = ModelFit.problems(records, model);
            if (!problems.isEmpty()) {
                throw new Failure(SourceError.INVALID_OPTION, problems.get(0).toString());
            }
            List<Reading> readings = new ArrayList<>(List.of(new ModelReading(job, records, model)));
            if (records.includeReference()) {
                readings.add(new TableReading(
                        job,
                        ModelExtract.REFERENCE,
                        requireNonNull(model.reference()),
                        TableOptions.NONE,
                        records.maskOptOuts()));
            }
            return readings;
        });
    }
}
