package dev.millrace.extract.database;

import dev.millrace.extract.database.dialect.PostgresDialect;
import dev.millrace.model.connection.Pseudonyms;
import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.reporting.Jdbc;
import dev.millrace.reporting.sandbox.Sandbox;
import dev.millrace.reporting.sandbox.Sandboxes;
import dev.millrace.sql.PhysicalNames;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The reporting database as a source. It is read in a sandbox, where a filter reaches only the tables that the job is bound to. */
public final class ReportingSource {
    private final Sandboxes sandboxes;
    private final Dialect dialect = new PostgresDialect();

    public ReportingSource(Sandboxes sandboxes) {
        this.sandboxes = sandboxes;
    }

    /** A table is masked unless each extract that reads it says otherwise. */
    public Source of(String name, List<TableExtract> extracts, StageRequest request) {
        Map<String, Boolean> masked = new TreeMap<>();
        for (TableExtract extract : extracts) {
            extract.tablesRead().forEach(table -> masked.merge(table, extract.maskOptOuts(), Boolean::logicalOr));
        }
        Map<TableVersion, Boolean> versions = new LinkedHashMap<>();
        masked.forEach((table, masks) -> versions.put(bound(table, masks, request), masks));
        String address = name + " " + masked;
        return new Source(
                name,
                address,
                dialect,
                Pseudonyms.HMAC_SHA256,
                (session, names) -> describe(versions.keySet()),
                () -> lend(versions));
    }

    private static TableVersion bound(String table, boolean masked, StageRequest request) {
        TableVersion version = request.bindings().tables().get(table);
        if (version == null) {
            throw new Failure(
                    SourceError.UNKNOWN_TABLE,
                    "The reporting database has no table '%s'; load it first, and write a lookup or custom table with its __t or __ct"
                            .formatted(table));
        }
        if (!masked
                && version.keptWhenMasked() != null
                && !request.plan().subscription().enabledLoads().isEmpty()) {
            throw new Failure(
                    SourceError.OPT_OUTS_EXPOSED,
                    "A load could copy the opted-out records of '%s' to a table that does not mask them; remove maskOptOuts: false, or load from the source"
                            .formatted(table));
        }
        return version;
    }

    private List<SourceTable> describe(Set<TableVersion> versions) {
        return versions.stream().map(this::describe).toList();
    }

    private SourceTable describe(TableVersion version) {
        String table = physical(version.name());
        List<SourceColumn> columns = version.columns().stream()
                .map(column -> {
                    String sql = table + "." + physical(column.name());
                    return new SourceColumn(
                            column.name(),
                            sql,
                            PostgresDialect.spelled(sql, column.type()),
                            column.type(),
                            false,
                            null);
                })
                .toList();
        return new SourceTable(
                "reporting",
                version.name(),
                table,
                true,
                SourceTable.Form.REPORTING,
                false,
                0,
                false,
                columns,
                List.of());
    }

    private String physical(String name) {
        return dialect.syntax().identifier(PhysicalNames.of(name));
    }

    private Source.Loan lend(Map<TableVersion, Boolean> versions) {
        Sandbox sandbox = sandboxes.claim();
        try {
            for (Map.Entry<TableVersion, Boolean> version : versions.entrySet()) {
                sandbox.expose(version.getKey(), version.getValue());
            }
            Connection reader = sandbox.reader();
            reader.setAutoCommit(true);
            return new Source.Loan(reader, sandbox);
        } catch (SQLException | RuntimeException e) {
            sandbox.close();
            throw e instanceof SQLException refusal ? Jdbc.failure(refusal) : Failure.of(e);
        }
    }
}
