package dev.millrace.extract;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourcePools;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.file.FileSources;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.connection.ReportingConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Inspection;
import dev.millrace.reporting.Reporting;
import dev.millrace.reporting.TableKind;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tests a connection, or lists its tables. A failure is the answer, so nothing is tried again. */
@Singleton
final class Inspector {
    private final FileSources files;
    private final Reporting reporting;

    Inspector(FileSources files, Reporting reporting) {
        this.files = files;
        this.reporting = reporting;
    }

    Inspection inspect(Connection connection, boolean listTables, Execution execution) {
        try {
            if (connection instanceof DatabaseConnection database) {
                return database(database, listTables, execution);
            }
            return connection instanceof ReportingConnection ? reporting() : files.inspect(connection);
        } catch (Failure failure) {
            return new Inspection(false, failure.getMessage(), null, List.of());
        }
    }

    private static Inspection database(DatabaseConnection connection, boolean listTables, Execution execution) {
        try (Session session = SourcePools.unpooled(connection).open(execution)) {
            List<SourceTable> tables = listTables ? session.describe(Set.of()) : List.of();
            return new Inspection(
                    true,
                    "Connected to " + session.version(),
                    null,
                    tables.stream().map(SourceTable::listed).toList());
        }
    }

    private Inspection reporting() {
        List<Inspection.SourceTable> tables = Stream.of(TableKind.values())
                .flatMap(kind -> reporting.catalog().list(kind, "", Integer.MAX_VALUE).stream())
                .map(table -> new Inspection.SourceTable(null, table.name(), table.columns(), table.key()))
                .toList();
        return new Inspection(true, "Connected to the reporting database", null, tables);
    }
}
