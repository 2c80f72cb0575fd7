package dev.millrace.extract.database.dialect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.millrace.extract.database.Dialect;
import dev.millrace.extract.database.RowSink;
import dev.millrace.extract.database.Select;
import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.database.ValueKind;
import dev.millrace.extract.database.Writers;
import dev.millrace.extract.database.Zones;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.reporting.CsvCopy;
import dev.millrace.reporting.connection.WatchedPostgres;
import dev.millrace.sql.Expression;
import dev.millrace.sql.SqlDialect;
import dev.millrace.store.RowReader;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyInputStream;

/** PostgreSQL. Rows leave it by COPY, already spelled as they are published. */
public final class PostgresDialect implements Dialect {
    static final String APPLICATION = "millrace-extract";
    private static final int USUAL_PAGE_BYTES = 8192;
    private static final int FIRST_VERSION_WITH_RANGE_SCANS = 14;

    /** Behind a pooler, a setting of the session would stay for its other clients, and be missing from our next transaction. */
    private static final String SETUP = PostgresZones.REMEMBER + """
            ; SET LOCAL TimeZone = 'UTC'; SET LOCAL IntervalStyle = 'postgres'; SET LOCAL extra_float_digits = 3;
            SET LOCAL bytea_output = 'hex'; SET LOCAL standard_conforming_strings = on; SET LOCAL synchronize_seqscans = off;
            SET LOCAL idle_in_transaction_session_timeout = 0""";

    /** PgBouncer gives all its errors one state, so only their words tell these from an outage. */
    private static final Pattern POOLER_REFUSES_LOGIN =
            Pattern.compile("authentication failed|no such (user|database)|unsupported startup parameter");

    /** The views that hide rows. A view reads a table as its owner, unless it is a security_invoker; one above it changes nothing. */
    private static final String WITH_HIDING = """
            WITH RECURSIVE reads(reader, id) AS (
                SELECT r.ev_class, d.refobjid FROM pg_rewrite r JOIN pg_depend d ON d.objid = r.oid
                WHERE r.ev_type = '1' AND d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass
            ), hiding(id) AS (
                SELECT v.oid FROM pg_class t JOIN reads ON reads.id = t.oid
                JOIN pg_class v ON v.oid = reads.reader JOIN pg_roles o ON o.oid = v.relowner
                WHERE t.relrowsecurity AND CASE
                    WHEN (SELECT option_value::boolean FROM pg_options_to_table(v.reloptions) WHERE option_name = 'security_invoker')
                    THEN row_security_active(t.oid)
                    ELSE NOT (o.rolsuper OR o.rolbypassrls) AND (t.relforcerowsecurity OR NOT pg_has_role(o.oid, t.relowner, 'USAGE')) END
                UNION
                SELECT reader FROM hiding JOIN reads USING (id)
            )
            """;

    /** A type that another PostgreSQL would not know has no name here. */
    private static final String DESCRIBE = WITH_HIDING + """
            SELECT n.nspname, c.relname, pg_table_is_visible(c.oid),
                   CASE WHEN c.relkind = 'v' THEN 'VIEW' WHEN c.relkind = 'r' AND NOT c.relhassubclass THEN 'TABLE' ELSE 'OTHER' END,
                   greatest(c.relpages, 0), a.attname,
                   CASE WHEN b.typnamespace = 'pg_catalog'::regnamespace AND b.typname !~ '^_?(reg|pg_)'
                        THEN format_type(b.oid, greatest(a.atttypmod, t.typtypmod)) END,
                   a.atthasdef OR a.attidentity <> '', array_position(k.conkey, a.attnum),
                   CASE WHEN c.relkind IN ('v', 'm') THEN c.oid IN (TABLE hiding) ELSE row_security_active(c.oid) END,
                   c.relkind NOT IN ('m', 'f') AND has_table_privilege(c.oid, 'SELECT')
            FROM pg_class c
            JOIN pg_namespace n ON n.oid = c.relnamespace
            JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
            JOIN pg_type t ON t.oid = a.atttypid
            JOIN pg_type b ON b.oid = coalesce(nullif(t.typbasetype, 0), t.oid)
            LEFT JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p'
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND %s
            ORDER BY n.nspname, c.relname, a.attnum""";

    private static final String READABLE = """
            n.nspname !~ '^(pg_|information_schema$)' AND has_schema_privilege(n.oid, 'USAGE')
            AND has_column_privilege(c.oid, a.attnum, 'SELECT')""";

    private static final String READ_ONLY = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;";

    @Override
    public SqlDialect syntax() {
        return SqlDialect.POSTGRES;
    }

    @Override
    public Login login(String url) {
        Map<String, String> properties = Map.of(
                "ApplicationName",
                APPLICATION,
                "assumeMinServerVersion",
                "11",
                "binaryTransfer",
                "false",
                "loginTimeout",
                "15",
                // A named statement would stay in the server's session.
                "prepareThreshold",
                "0",
                "tcpKeepAlive",
                "true");
        return new Login(WatchedPostgres.class, PostgresStartup.withoutTimeZone(url), properties, "");
    }

    @Override
    public Optional<String> transactionSetup() {
        return Optional.of(SETUP);
    }

    @Override
    public List<SourceTable> describe(Session session, Set<String> names) {
        String named = names.stream().sorted().map(syntax()::literal).collect(joining(", ", "c.relname IN (", ")"));
        Descriptions tables = new Descriptions(syntax());
        session.forEachRow(DESCRIBE.formatted(names.isEmpty() ? READABLE : named), row -> {
            tables.table(
                    row.getString(1),
                    row.getString(2),
                    row.getBoolean(3),
                    SourceTable.Form.valueOf(row.getString(4)),
                    row.getBoolean(11),
                    row.getLong(5) * USUAL_PAGE_BYTES,
                    row.getBoolean(10));
            String type = row.getString(7);
            String stored = type == null ? "text" : type.replaceFirst("^money$", "numeric");
            tables.column(row.getString(6), sql -> spelled(sql, type), stored, row.getBoolean(8), null);
            tables.keyPosition(row.getString(6), row.getInt(9));
        });
        return tables.all();
    }

    /** COPY would write a boolean as t or f, and money as the server's locale does. */
    public static String spelled(String column, @Nullable String type) {
        if (type == null || type.equals("boolean")) {
            return column + "::text";
        }
        return type.equals("money") ? column + "::numeric" : column;
    }

    @Override
    public List<SourceTable> showingIn(Session session, SourceTable table, List<SourceTable> others) {
        return PostgresLineage.showingIn(session, table, others);
    }

    /** The locks come first: to an earlier snapshot, a table that was truncated or rewritten since looks empty. */
    @Override
    public void beginSnapshot(Session session, Collection<SourceTable> tables) {
        session.begin(READ_ONLY + lock(tables, "") + " SELECT 1");
    }

    /** A session that waited for a lock could be queued behind a change that waits for the first session. */
    @Override
    public Optional<String> shareSnapshot(Session session, Collection<SourceTable> tables) {
        String snapshot =
                syntax().literal(session.column("SELECT pg_export_snapshot()").get(0));
        return Optional.of(READ_ONLY + " SET TRANSACTION SNAPSHOT " + snapshot + ";" + lock(tables, " NOWAIT"));
    }

    private static String lock(Collection<SourceTable> tables, String waiting) {
        String names = tables.stream()
                .filter(SourceTable::lockable)
                .map(SourceTable::sql)
                .distinct()
                .collect(joining(", "));
        return names.isEmpty() ? "" : " LOCK TABLE %s IN ACCESS SHARE MODE%s;".formatted(names, waiting);
    }

    /** The last range has no end, so a stale estimate loses no row. */
    @Override
    public List<String> ranges(Session session, SourceTable table, int count) {
        if (table.form() != SourceTable.Form.TABLE
                || !table.lockable()
                || session.majorVersion() < FIRST_VERSION_WITH_RANGE_SCANS) {
            return List.of();
        }
        long pages = table.bytes() / USUAL_PAGE_BYTES / count;
        String address = table.sql() + ".ctid";
        return IntStream.range(0, count)
                .mapToObj(index -> "%s >= '(%s,0)'".formatted(address, index * pages)
                        + (index + 1 < count ? " AND %s < '(%s,0)'".formatted(address, (index + 1) * pages) : ""))
                .toList();
    }

    @Override
    public Writers writers(Session session, SourceTable table, SourceColumn cursor) {
        return PostgresWriters.of(session, table, cursor);
    }

    @Override
    public Zones zones() {
        return new PostgresZones();
    }

    @Override
    public Filter filter(Session session, Expression expression, Parameters parameters, List<SourceTable> scope) {
        return new PostgresFilter(expression, parameters).concealed(session, scope);
    }

    @Override
    public void read(Connection connection, Select select, RowSink sink) throws SQLException {
        Integer batchSize = select.batchSize();
        if (batchSize != null) {
            Fetching.read(connection, select, batchSize, (rows, index, type) -> rows.getString(index), sink);
            return;
        }
        PGCopyInputStream copy = new PGCopyInputStream(
                connection.unwrap(PGConnection.class), "COPY (" + select.sql() + ") TO STDOUT (FORMAT csv)");
        try (RowReader rows = new RowReader(copy, select.types().size())) {
            rows.forEach(sink::accept);
        }
    }

    @Override
    public long copy(Connection connection, Select select, OutputStream out) throws SQLException, IOException {
        return select.batchSize() == null
                ? CsvCopy.write(connection, select.sql(), out)
                : Dialect.super.copy(connection, select, out);
    }

    @Override
    public void cancel(Connection connection) throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
    }

    @Override
    public String asText(String expression) {
        return "CAST(" + expression + " AS text)";
    }

    @Override
    public String comparableTo(SourceColumn text, SourceColumn column) {
        return column.kind() == ValueKind.TEXT ? column.sql() : asText(column.sql());
    }

    @Override
    public String literal(SourceColumn column, String text) {
        return syntax().literal(text);
    }

    @Override
    public String hasNoValue(SourceColumn column) {
        return column.sql() + " IS NULL";
    }

    @Override
    public SourceError classify(SQLException thrown) {
        String state = requireNonNullElse(thrown.getSQLState(), "08");
        String words = state.equals("08P01") ? String.valueOf(thrown.getMessage()) : "";
        // The driver's own state for a password or a kind of TLS that the server wants and does not get.
        if (state.equals("08004") || POOLER_REFUSES_LOGIN.matcher(words).find()) {
            return SourceError.SOURCE_LOGIN_REFUSED;
        }

        if (words.contains("statement pooling")) {
            return SourceError.SOURCE_POOLER_REFUSED;
        }
        if (state.matches("57014|25P04")) {
            return SourceError.SOURCE_TIME_LIMIT;
        }
        if (state.matches("(08|40|53|57P|58).*|55P03|25P03")) {
            return SourceError.SOURCE_UNAVAILABLE;
        }
        return state.equals("42501") ? SourceError.SOURCE_ACCESS_DENIED : SourceError.SOURCE_QUERY_FAILED;
    }
}
