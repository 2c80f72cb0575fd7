package dev.millrace.model.stage;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.job.DeliveryReport;
import dev.millrace.model.job.TableReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a job has made so far. Each stage adds its part.
 *
 * @param files those that at least one destination has whole
 * @param parameters the values of {@code queryResult} parameters, which the transform stage resolves
 */
public record Results(
        List<Extraction> extracts,
        List<StepResult> steps,
        List<TableReport> tables,
        List<PublishedFile> files,
        List<DeliveryReport> deliveries,
        Map<String, String> parameters,
        @Nullable Inspection inspection) {
    public static final Results NONE =
            new Results(List.of(), List.of(), List.of(), List.of(), List.of(), Map.of(), null);

    public Results {
        extracts = listOf(extracts);
        steps = listOf(steps);
        tables = listOf(tables);
        files = listOf(files);
        deliveries = listOf(deliveries);
        parameters = mapOf(parameters);
    }

    /** The newest dataset under each name, in the order in which the names first appeared. */
    public Map<String, Dataset> datasets() {
        Map<String, Dataset> datasets = new LinkedHashMap<>();
        extracts.stream()
                .filter(extract -> !extract.skipped())
                .forEach(extract -> datasets.put(extract.name(), extract.dataset()));
        steps.forEach(step -> datasets.putAll(step.datasets()));
        return datasets;
    }

    /** In step order; a table may stand more than once. */
    public List<TableOutput> tableOutputs() {
        return steps.stream().flatMap(step -> step.tableOutputs().stream()).toList();
    }

    public Results withExtracts(List<Extraction> all) {
        return new Results(all, steps, tables, files, deliveries, parameters, inspection);
    }

    public Results withSteps(List<StepResult> all) {
        return new Results(extracts, all, tables, files, deliveries, parameters, inspection);
    }

    /** A table that is reported again replaces its earlier report. */
    public Results plusTables(List<TableReport> written) {
        Map<String, TableReport> byName = new LinkedHashMap<>();
        Stream.concat(tables.stream(), written.stream()).forEach(table -> byName.put(table.name(), table));
        return new Results(extracts, steps, List.copyOf(byName.values()), files, deliveries, parameters, inspection);
    }

    public Delivered delivered() {
        return new Delivered(files, deliveries);
    }

    public Results with(Delivered now) {
        return new Results(extracts, steps, tables, now.files(), now.deliveries(), parameters, inspection);
    }

    public Results withParameters(Map<String, String> all) {
        return new Results(extracts, steps, tables, files, deliveries, all, inspection);
    }

    public Results withInspection(Inspection answer) {
        return new Results(extracts, steps, tables, files, deliveries, parameters, answer);
    }
}
