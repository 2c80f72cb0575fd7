package dev.millrace.config.console.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.console.Formats;
import dev.millrace.config.definition.DefinitionStore;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Plans;
import dev.millrace.config.preview.Previews;
import dev.millrace.config.stream.Streams;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.query.Input;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.reporting.Catalog;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableKind;
import dev.millrace.sql.flow.DataFlow;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists what SQL can read. */
@Singleton
final class SqlTables {
    private static final int MAX = 1000;
    private static final String JOB = "job.";

    private final DefinitionStore store;
    private final Catalog catalog;
    private final Streams streams;
    private final Previews previews;
    private final Cache<Input, SqlTable> previewed = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(30))
            .maximumSize(100)
            .build();

    SqlTables(DefinitionStore store, Reporting reporting, Streams streams, Previews previews) {
        this.previews = previews;
        this.store = store;
        this.catalog = reporting.catalog();
        this.streams = streams;
    }

    /** A subscription's datasets, if one is named, then the stored tables. */
    List<SqlTable> all(String subscription) {
        return Stream.concat(datasets(subscription).stream(), stored().stream()).toList();
    }

    List<SqlTable> stored() {
        return Stream.of(TableKind.values())
                .flatMap(kind -> catalog.list(kind, "", MAX).stream()
                        .map(table ->
                                new SqlTable(table.name(), Formats.caption(kind) + " tables", table.columns(), null)))
                .toList();
    }

    List<SqlTable> datasets(String subscription) {
        Definitions definitions = store.current();
        return definitions
                .find(Subscription.class, subscription)
                .map(saved -> {
                    List<Streams.Listed> left = streams(subscription);
                    return DataFlow.of(Plans.of(definitions, saved).plan()).datasets().stream()
                            .map(dataset -> {
                                Optional<Streams.Listed> latest = left.stream()
                                        .filter(stream -> stream.dataset().equalsIgnoreCase(dataset))
                                        .findFirst();
                                return new SqlTable(
                                        JOB + dataset,
                                        "Datasets",
                                        latest.map(Streams.Listed::columns).orElse(List.of()),
                                        new Input(dataset, subscription, dataset, Input.LATEST));
                            })
                            .toList();
                })
                .orElse(List.of());
    }

    /** A dataset that has left no stream gets its columns from a preview of one row. Fails if that does. */
    SqlTable previewed(SqlTable table, Caller caller) {
        Input dataset = table.stream();
        if (dataset == null || !table.columns().isEmpty()) {
            return table;
        }
        Subscription subscription = store.current().get(Subscription.class, dataset.subscription());
        return new SqlTable(
                table.name(), table.group(), previews.columns(subscription, dataset.dataset(), caller), dataset);
    }

    /** The same for suggestions, which may be a little old, or missing. */
    SqlTable described(SqlTable table, Caller caller) {
        Input dataset = table.stream();
        if (dataset == null || !table.columns().isEmpty() || !caller.is(Role.EDITOR)) {
            return table;
        }
        return previewed.get(dataset, key -> {
            try {
                return previewed(table, caller);
            } catch (Failure shownByRun) {
                return table;
            }
        });
    }

    /** Newest first. */
    List<Streams.Listed> streams(String subscription) {
        return streams.list(subscription, null, MAX).items();
    }

    /** The streams that a query's {@code inputs} name. */
    List<SqlTable> inputs(JsonNode inputs) {
        return inputs.valueStream()
                .flatMap(input -> {
                    String dataset = input.path("dataset").asText("");
                    return streams(input.path("subscription").asText("")).stream()
                            .filter(stream -> stream.dataset().equalsIgnoreCase(dataset))
                            .limit(1)
                            .map(stream -> new SqlTable(
                                    JOB + input.path("as").asText(dataset), "Streams", stream.columns(), null));
                })
                .toList();
    }
}
