package dev.millrace.transform;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.stage.TableOutput;
import dev.millrace.reporting.TableKind;
import dev.millrace.sql.ColumnUse;
import dev.millrace.sql.PhysicalNames;
import dev.millrace.transform.engine.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a name stands for at one point of a job. */
record JobTables(StageRequest request) {
    /** The newest dataset of that name, in any letter case. */
    Dataset dataset(String name) {
        return findDataset(name).orElseThrow(() -> {
            List<String> known = request.results().datasets().keySet().stream()
                    .map(each -> "job." + each)
                    .toList();
            return new Failure(
                    TransformError.UNKNOWN_TABLE,
                    "No extract or earlier step gives the dataset %s; %s"
                            .formatted(
                                    name,
                                    known.isEmpty()
                                            ? "add an extract of that name, or an entry under the query's inputs"
                                            : "there are " + String.join(", ", known)));
        });
    }

    /** A lookup, custom or reporting table: as an earlier step wrote it, else as it was when the job was admitted. */
    Source table(String name, boolean masked, ColumnUse used) {
        TableKind kind = TableKind.of(name);
        Optional<Dataset> written = request.results().tableOutputs().stream()
                .filter(output -> output.table().equals(name))
                .map(TableOutput::dataset)
                .reduce((earlier, later) -> later);
        if (written.isPresent()) {
            return kind == TableKind.LOOKUP
                    ? Source.Stored.asText(name, written.get())
                    : new Source.Stored(name, written.get());
        }
        TableVersion version = request.bindings().tables().get(name);
        if (version == null) {
            throw new Failure(TransformError.UNKNOWN_TABLE, missing(name, kind));
        }
        return new Source.Reported(version, masked, used);
    }

    /** A table with the values of the columns that a step finds by these names. It ignores case more widely than SQL does. */
    Source forLookups(String name, Set<String> columns) {
        Dataset header = new Dataset(table(name, true, ColumnUse.ALL).columns(), List.of());
        Set<String> used = columns.stream()
                .map(header::indexOf)
                .filter(index -> index >= 0)
                .map(index -> PhysicalNames.fold(header.columns().get(index).name()))
                .collect(Collectors.toSet());
        return table(name, true, new ColumnUse(false, used));
    }

    private Optional<Dataset> findDataset(String name) {
        Results results = request.results();
        return Stream.concat(
                        results.extracts().stream().map(extract -> Map.entry(extract.name(), extract.dataset())),
                        results.steps().stream().flatMap(step -> step.datasets().entrySet().stream()))
                .filter(entry -> entry.getKey().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .reduce((earlier, later) -> later);
    }

    private String missing(String name, TableKind kind) {
        String createEmpty =
                "The %s table %s does not exist yet. To create it empty, upload a CSV file that has only a header as that table";
        return switch (kind) {
            case LOOKUP -> createEmpty.formatted("lookup", name);
            case CUSTOM -> createEmpty.formatted("custom", name);
            case REPORTING ->
                findDataset(name).isPresent()
                        ? "There is no reporting table %1$s; for this job's dataset, write job.%1$s".formatted(name)
                        : "The reporting table %s does not exist yet. Run a subscription that loads it; a load of no rows creates it empty"
                                .formatted(name);
        };
    }
}
