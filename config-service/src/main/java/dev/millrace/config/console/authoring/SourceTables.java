package dev.millrace.config.console.authoring;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.millrace.api.Caller;
import dev.millrace.api.Role;
import dev.millrace.config.preview.Inspections;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.connection.ReportingConnection;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Inspection.SourceTable;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The tables of databases, for pickers. A form never waits long for a database, nor fails with it. */
@Singleton
final class SourceTables {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Inspections inspections;
    private final AsyncCache<Connection, List<SourceTable>> known = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(30))
            .maximumSize(100)
            .executor(Infrastructure.getDefaultWorkerPool())
            .buildAsync();

    SourceTables(Inspections inspections) {
        this.inspections = inspections;
    }

    /** None if the database does not answer in time. */
    List<SourceTable> of(Connection connection, Caller caller) {
        if (!caller.is(Role.OPERATOR)
                || !(connection instanceof DatabaseConnection || connection instanceof ReportingConnection)) {
            return List.of();
        }
        return known.get(connection, key -> list(key, caller))
                .copy()
                .completeOnTimeout(List.of(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    /** Without its schema, where that is the usual one. */
    static String nameOf(SourceTable table) {
        boolean plain = table.schema() == null || table.schema().equals("public");
        return plain ? table.name() : table.schema() + "." + table.name();
    }

    static List<Column> columnsOf(String name, List<SourceTable> all) {
        return all.stream()
                .filter(table -> name.equalsIgnoreCase(table.name())
                        || name.equalsIgnoreCase(table.schema() + "." + table.name()))
                .findFirst()
                .map(SourceTable::columns)
                .orElse(List.of());
    }

    private List<SourceTable> list(Connection connection, Caller caller) {
        try {
            return inspections.tables(connection.name(), caller);
        } catch (Failure unreachable) {
            return List.of();
        }
    }
}
