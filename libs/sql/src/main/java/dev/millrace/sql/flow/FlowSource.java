package dev.millrace.sql.flow;

import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.HttpExtract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.stage.Plan;
import java.util.ArrayList;
import java.util.List;

/**
 * A dataset that an enabled extract gives.
 *
 * @param index the extract's place under {@code extract}
 * @param delta whether it may hold only what is new since the last job
 * @param whole whether it is stored with all its columns, whoever reads it
 */
public record FlowSource(String dataset, int index, Extract extract, boolean delta, boolean whole) {
    /** Whether it is marked {@code keep: true}. */
    public boolean kept() {
        return extract instanceof FileExtract file
                ? file.keep()
                : extract instanceof HttpExtract http ? http.keep() : options().keep();
    }

    /** Those of its table; none for a file. */
    public TableOptions options() {
        return extract instanceof TableExtract table
                ? table.options()
                : extract instanceof ModelExtract records ? records.optionsOf(dataset) : TableOptions.NONE;
    }

    /** Whether its files are put away, so that no later job finds their rows. */
    public boolean moves() {
        return extract instanceof FileExtract file && file.moveTo() != null;
    }

    /** Fails if the plan lacks a data model. */
    public static List<FlowSource> of(Plan plan) {
        List<FlowSource> sources = new ArrayList<>();
        List<Extract> extracts = plan.subscription().extract();
        for (int index = 0; index < extracts.size(); index++) {
            Extract extract = extracts.get(index);
            if (extract.enabled()) {
                sources.addAll(of(extract, index, plan));
            }
        }
        return sources;
    }

    private static List<FlowSource> of(Extract extract, int index, Plan plan) {
        if (extract instanceof TableExtract table) {
            return List.of(table(table.as(), index, table, table.options(), table.delta() != null));
        } else if (extract instanceof FileExtract file) {
            return List.of(
                    new FlowSource(file.as(), index, file, file.holdsChanges(), file.holdsChanges() || file.keep()));
        } else if (extract instanceof HttpExtract http) {
            return List.of(new FlowSource(http.as(), index, http, false, http.keep()));
        }
        ModelExtract records = (ModelExtract) extract;
        DataModel model = plan.dataModel(records.model());
        return records.datasets(model).stream()
                .map(dataset ->
                        table(dataset, index, records, records.optionsOf(dataset), records.isDelta(model, dataset)))
                .toList();
    }

    private static FlowSource table(String dataset, int index, Extract extract, TableOptions options, boolean delta) {
        return new FlowSource(dataset, index, extract, delta, delta || options.distinct() || options.keep());
    }
}
