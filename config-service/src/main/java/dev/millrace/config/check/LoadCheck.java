package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.publish.Load;
import dev.millrace.model.publish.LoadMode;
import dev.millrace.model.query.SqlNames;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.FlowSource;
import dev.millrace.sql.flow.Lineage;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the loads that would fail, or lose rows, whatever the data. */
@Singleton
final class LoadCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof Subscription subscription
                && !subscription.enabledLoads().isEmpty()) {
            review.flow(subscription).ifPresent(flow -> {
                Set<String> filled = new HashSet<>();
                for (int index = 0; index < subscription.load().size(); index++) {
                    Load load = subscription.load().get(index);
                    if (load.enabled()) {
                        check(load, "load[" + index + "]", flow, !filled.add(load.table()), review);
                    }
                }
            });
        }
    }

    private static void check(Load load, String path, DataFlow flow, boolean filledBefore, Review review) {
        Lineage lineage = Lineage.of(flow, load.dataset()).orElse(null);
        if (lineage == null) {
            review.error(
                    path + ".dataset",
                    "UNKNOWN_DATASET",
                    "No enabled extract or step gives the dataset '%s'; choose from [%s]"
                            .formatted(load.dataset(), String.join(", ", flow.datasets())));
            return;
        }
        if (SqlNames.isReserved(load.table())) {
            review.warn(
                    path + ".table",
                    "RESERVED_NAME",
                    "SQL reserves the word '%s', so queries must put the table's name in double quotes"
                            .formatted(load.table()));
        }
        List<FlowSource> sources = flow.sources().stream()
                .filter(source -> lineage.extracts().contains(source.dataset()))
                .toList();
        if (load.mayMerge(!lineage.contents().origins().isEmpty())
                && load.key().isEmpty()
                && !mayImplyKey(lineage, sources)) {
            review.error(path + ".key", "MISSING_KEY", load.missingKeyAdvice());
        }
        if (load.mode() == LoadMode.REPLACE && flow.holdsChanges(load.dataset())) {
            review.warn(
                    path + ".mode",
                    "DELTA_REPLACES_TABLE",
                    "Dataset '%s' holds only changes, so each job drops the table's other rows; leave 'mode' out to merge"
                            .formatted(load.dataset()));
        }
        if (filledBefore && (load.mode() == null || load.mode() == LoadMode.REPLACE)) {
            review.error(
                    path + ".mode",
                    "TABLE_LOADED_TWICE",
                    "An earlier load fills table '%s', and this one could replace it; give it 'mode: append' or 'mode: merge'"
                            .formatted(load.table()));
        }
        sources.stream()
                .filter(source -> lineage.maker().isPresent()
                        && source.extract() instanceof ModelExtract model
                        && !model.maskOptOuts())
                .findFirst()
                .ifPresent(source ->
                        review.warn(path + ".dataset", "UNMASKED_LOAD", load.unmaskedAdvice(source.dataset())));
    }

    /** Whether a source's table has a primary key shows only when it is read. */
    private static boolean mayImplyKey(Lineage lineage, List<FlowSource> sources) {
        return lineage.maker().isPresent()
                ? !lineage.changesKey().isEmpty()
                : sources.stream()
                        .anyMatch(source ->
                                source.extract() instanceof TableExtract || source.extract() instanceof ModelExtract);
    }
}
