package dev.millrace.model.stage;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.mapOf;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.job.StepReport;
import java.util.List;
import java.util.Map;

/**
 * What one enabled step left.
 *
 * @param datasets by name; a tabular step whose result only the next step reads may leave none
 * @param baselines what a {@code changes} step compares the next job with, under the name of its dataset and a + for each earlier
 *     one of that name
 */
public record StepResult(
        StepReport report,
        Map<String, Dataset> datasets,
        List<TableOutput> tableOutputs,
        Map<String, Dataset> baselines) {
    public StepResult {
        datasets = mapOf(datasets);
        tableOutputs = listOf(tableOutputs);
        baselines = mapOf(baselines);
    }

    /** The dataset that a baseline is named after. */
    public static String datasetOf(String baseline) {
        return baseline.replace("+", "");
    }

    public StepResult withReport(StepReport other) {
        return new StepResult(other, datasets, tableOutputs, baselines);
    }
}
