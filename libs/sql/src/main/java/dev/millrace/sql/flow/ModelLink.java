package dev.millrace.sql.flow;

import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.step.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Two datasets of a data model's delta that hold each other's partners: the rows that {@code column} pairs come together. */
record ModelLink(String one, String other, String column) {
    /** A record always brings its owner and what it owns. It brings its parent only with {@code related}. */
    static List<ModelLink> of(Plan plan) {
        List<ModelLink> links = new ArrayList<>();
        for (Extract extract : plan.subscription().enabledExtracts()) {
            if (extract instanceof ModelExtract records) {
                DataModel model = plan.dataModel(records.model());
                for (String object : records.exported(model)) {
                    Stream.of(
                                    model.object(object).owner(),
                                    records.levels() > 0 ? model.object(object).parent() : null)
                            .filter(Objects::nonNull)
                            .forEach(link -> links.add(new ModelLink(
                                    records.datasetOf(object),
                                    records.datasetOf(link.object()),
                                    Effect.fold(link.column()))));
                }
            }
        }
        return links;
    }

    /** @param named the columns that the conditions of the join read */
    boolean pairs(Contents left, Contents right, Set<String> named) {
        return named.contains(column)
                && ((has(left, one) && has(right, other)) || (has(left, other) && has(right, one)));
    }

    private static boolean has(Contents contents, String dataset) {
        return contents.origins().contains(new Origin.Extracted(dataset, true));
    }
}
