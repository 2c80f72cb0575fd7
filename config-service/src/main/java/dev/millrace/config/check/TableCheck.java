package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.reporting.Catalog;
import dev.millrace.reporting.Reporting;
import dev.millrace.sql.TableReference;
import dev.millrace.sql.flow.DataFlow;
import dev.millrace.sql.flow.QueryReads;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Warns of the tables that a query reads and that do not exist yet. */
@Singleton
final class TableCheck implements DefinitionCheck {
    private final Catalog catalog;

    TableCheck(Reporting reporting) {
        catalog = reporting.catalog();
    }

    @Override
    public void check(Definition saved, Review review) {
        if (!(saved instanceof Query query) || SqlCheck.statement(query).isEmpty()) {
            return;
        }
        List<String> tables = QueryReads.of(query).tables();
        Set<String> existing = catalog.versions(tables).keySet();
        for (String table : tables) {
            if (!existing.contains(table) && !isAlwaysWrittenFirst(table, query, review)) {
                review.warn(
                        SqlCheck.path(query),
                        "UNKNOWN_TABLE",
                        missing(table, loader(table, review).orElseGet(() -> remedy(table))));
            }
        }
    }

    static String missing(String table) {
        return missing(table, remedy(table));
    }

    private static String missing(String table, String remedy) {
        return "The table '%s' does not exist yet, and jobs fail until it does; %s".formatted(table, remedy);
    }

    private static Optional<String> loader(String table, Review review) {
        return review.definitions().all(Subscription.class).stream()
                .filter(subscription -> subscription.enabledLoads().stream()
                        .anyMatch(load -> load.table().equals(table)))
                .findFirst()
                .map(subscription -> "Subscription '%s' loads it, so run that first, with testMode off"
                        .formatted(subscription.name()));
    }

    private static boolean isAlwaysWrittenFirst(String table, Query query, Review review) {
        List<DataFlow> flows = review.definitions().subscriptionsRunning(query.name()).stream()
                .flatMap(subscription -> review.flow(subscription).stream())
                .toList();
        return !flows.isEmpty()
                && flows.stream()
                        .allMatch(flow -> flow.steps().stream()
                                .takeWhile(step -> !step.tablesRead().contains(table))
                                .anyMatch(step -> step.tablesWritten().contains(table)));
    }

    private static String remedy(String table) {

        return switch (new TableReference(table).kind()) {
            case LOOKUP, CUSTOM -> "to create it empty, upload a CSV file with only a header as that table";
            case REPORTING, DATASET -> "load it first, or write job.%s for a dataset of the job".formatted(table);
        };
    }
}
