package dev.millrace.config.table;

import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Key;
import dev.millrace.model.query.Query;
import dev.millrace.model.step.TabularStep;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.QueryReads;
import java.util.List;
import java.util.stream.Stream;

/** Finds the definitions that would fail without a table. */
public final class TableReaders {
    private TableReaders() {}

    /** The queries that read it, then the subscriptions with a tabular step that does, enabled or not. */
    public static List<Key> of(Definitions definitions, String table) {
        Stream<Query> queries = definitions.all(Query.class).stream()
                .filter(query -> QueryReads.of(query).tables().contains(table));
        Stream<Subscription> subscriptions = definitions.all(Subscription.class).stream()
                .filter(subscription -> subscription.steps().stream()
                        .anyMatch(step -> step instanceof TabularStep tabular
                                && tabular.operation().tablesRead().contains(table)));
        return Stream.concat(queries, subscriptions).map(Key::of).toList();
    }
}
