package dev.millrace.extract.database.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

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
import dev.millrace.model.extract.TargetType;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.sql.Expression;
import dev.millrace.sql.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** MySQL and MariaDB. The server turns values into text, so the driver has no chance to retype them. */
final class MysqlDialect implements Dialect {
    /** The server sends rows without being asked for each batch, so a small one costs no time. */
    private static final int DEFAULT_BATCH_SIZE = 16;

    private static final Set<Integer> ACCESS_ERRORS = Set.of(1044, 1045, 1142, 1143, 1227, 1356, 1370);

    /** MariaDB's {@code max_statement_time} and MySQL's {@code max_execution_time}. */
    private static final Set<Integer> TIME_LIMIT_ERRORS = Set.of(1969, 3024);
    /** Too many connections, a shutdown, a lock wait, a table altered since the snapshot, a killed connection. */
    private static final Set<Integer> PASSING_ERRORS = Set.of(1040, 1053, 1203, 1205, 1226, 1412, 1927);

    private static final String SETUP = """
            SET @millrace_zone = @@time_zone, time_zone = '+00:00', sql_mode = '',
                net_write_timeout = 3600, sql_select_limit = 18446744073709551615""";

    private static final String TABLES = """
            SELECT table_schema, table_name, table_schema = DATABASE(), table_type = 'VIEW', data_length
            FROM information_schema.tables WHERE %s ORDER BY table_schema, table_name""";

    private static final String COLUMNS = """
            SELECT table_schema, table_name, column_name, data_type, column_type LIKE '%%unsigned%%',
                   character_maximum_length, numeric_precision, numeric_scale, datetime_precision, collation_name,
                   extra LIKE '%%auto_increment%%'
            FROM information_schema.columns WHERE %s ORDER BY ordinal_position""";

    /** The tables that have a virtual column which is made from an instant. */
    private static final String COMPUTING = """
            SELECT table_schema, table_name, column_name, data_type = 'timestamp', IF(extra LIKE 'VIRTUAL%%', generation_expression, '')
            FROM information_schema.columns WHERE (data_type = 'timestamp' OR extra LIKE 'VIRTUAL%%') AND %s""";

    private static final String KEYS = """
            SELECT table_schema, table_name, column_name, seq_in_index
            FROM information_schema.statistics WHERE index_name = 'PRIMARY' AND %s""";

    @Override
    public SqlDialect syntax() {
        return SqlDialect.MYSQL;
    }

    /** Without TLS, MySQL's default login sends the password under the server's public key, which must be asked for. */
    @Override
    public Login login(String url) {
        Map<String, String> properties = Map.of(
                "allowLocalInfile",
                "false",
                "allowPublicKeyRetrieval",
                "true",
                "connectTimeout",
                "15000",
                "forceConnectionTimeZoneToSession",
                "false");
        return new Login(MysqlDriver.class, url, properties, SETUP);
    }

    /** Names are compared as bytes: of two that differ only in letter case, MariaDB would look for just one. */
    @Override
    public List<SourceTable> describe(Session session, Set<String> names) {
        String wanted = names.isEmpty()
                ? "table_schema = coalesce(DATABASE(), table_schema) AND table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')"
                : names.stream().map(syntax()::literal).collect(joining(", ", "CAST(table_name AS BINARY) IN (", ")"));
        Set<List<String>> computing = computing(session, wanted);
        Descriptions tables = new Descriptions(syntax());
        session.forEachRow(
                TABLES.formatted(wanted),
                row -> tables.table(
                        row.getString(1),
                        row.getString(2),
                        row.getBoolean(3),
                        formOf(row.getBoolean(4), computing.contains(List.of(row.getString(1), row.getString(2)))),
                        false,
                        row.getLong(5),
                        false));
        session.forEachRow(COLUMNS.formatted(wanted), row -> {
            if (tables.resume(row.getString(1), row.getString(2))) {
                MysqlType type = new MysqlType(
                        row.getString(4),
                        row.getBoolean(5),
                        row.getLong(6),
                        row.getInt(7),
                        row.getInt(8),
                        row.getInt(9));
                tables.column(
                        row.getString(3), type::spelled, type.inPostgres(), row.getBoolean(11), row.getString(10));
            }
        });
        session.forEachRow(KEYS.formatted(wanted), row -> {
            if (tables.resume(row.getString(1), row.getString(2))) {
                tables.keyPosition(row.getString(3), row.getInt(4));
            }
        });
        return tables.all();
    }

    private static SourceTable.Form formOf(boolean view, boolean computing) {
        if (view) {
            return SourceTable.Form.VIEW;
        }
        return computing ? SourceTable.Form.COMPUTING : SourceTable.Form.TABLE;
    }

    private Set<List<String>> computing(Session session, String wanted) {
        Map<List<String>, String> expressions = new HashMap<>();
        Map<List<String>, List<String>> instants = new HashMap<>();
        session.forEachRow(COMPUTING.formatted(wanted), row -> {
            List<String> table = List.of(row.getString(1), row.getString(2));
            expressions.merge(table, row.getString(5), String::concat);
            List<String> signs = instants.computeIfAbsent(table, unused -> new ArrayList<>(List.of("from_unixtime(")));
            if (row.getBoolean(4)) {
                signs.add(syntax().identifier(row.getString(3)));
            }
        });
        return instants.keySet().stream()
                .filter(table -> requireNonNull(instants.get(table)).stream()
                        .anyMatch(requireNonNull(expressions.get(table))::contains))
                .collect(toSet());
    }

    /** A login with plain read rights can't see what a view reads. */
    @Override
    public List<SourceTable> showingIn(Session session, SourceTable table, List<SourceTable> others) {
        return table.form() == SourceTable.Form.VIEW ? others : List.of();
    }

    @Override
    public void beginSnapshot(Session session, Collection<SourceTable> tables) {
        session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        session.begin("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    }

    @Override
    public Optional<String> shareSnapshot(Session session, Collection<SourceTable> tables) {
        return Optional.empty();
    }

    @Override
    public List<String> ranges(Session session, SourceTable table, int count) {
        return List.of();
    }

    @Override
    public Writers writers(Session session, SourceTable table, SourceColumn cursor) {
        return new Writers(Writers.Sight.SOME, () -> MysqlWriters.open(session), null);
    }

    @Override
    public Zones zones() {
        return new MysqlZones();
    }

    /** The server logs no statement unless it is told to. */
    @Override
    public Filter filter(Session session, Expression expression, Parameters parameters, List<SourceTable> scope) {
        return new Filter(expression.render(parameters), reader -> {});
    }

    @Override
    public void read(Connection connection, Select select, RowSink sink) throws SQLException {
        Fetching.read(
                connection, select, requireNonNullElse(select.batchSize(), DEFAULT_BATCH_SIZE), MysqlType::value, sink);
    }

    @Override
    public void cancel(Connection connection) throws SQLException {
        connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
    }

    @Override
    public String asText(String expression) {
        return "CAST(" + expression + " AS CHAR)";
    }

    /** The server reconciles two character sets by itself, but not two collations of one. */
    @Override
    public String comparableTo(SourceColumn text, SourceColumn column) {
        String collation = text.collation();
        if (collation == null) {
            return column.sql();
        }
        String characterSet = StringUtils.substringBefore(collation, '_');
        String own = column.collation();
        if (own != null && (own.equals(collation) || !own.startsWith(characterSet + "_"))) {
            return column.sql();
        }
        return "CONVERT(%s USING %s) COLLATE %s".formatted(column.sql(), characterSet, collation);
    }

    /** MySQL compares with a text that is no number or time as if it were zero, so the text is checked here. */
    @Override
    public String literal(SourceColumn column, String text) {
        if (column.kind() == ValueKind.NUMBER) {
            return column.comparand(text, TargetType.Base.NUMERIC);
        }
        if (column.type().equals(MysqlType.BINARY) && text.matches("\\\\x\\p{XDigit}*")) {
            return "X'" + text.substring(2) + "'";
        }
        return syntax().literal(column.kind().isTime() ? column.comparand(text, TargetType.Base.TIMESTAMP) : text);
    }

    @Override
    public String hasNoValue(SourceColumn column) {
        return column.kind().isTime()
                ? "(%1$s IS NULL OR %1$s < '0001-01-01')".formatted(column.sql())
                : column.sql() + " IS NULL";
    }

    @Override
    public SourceError classify(SQLException thrown) {
        String state = requireNonNullElse(thrown.getSQLState(), "08");
        if (TIME_LIMIT_ERRORS.contains(thrown.getErrorCode())) {
            return SourceError.SOURCE_TIME_LIMIT;
        }
        // 08004 is a way to log in that the driver lacks. MySQL picks one at random for a user that does not exist.
        if (PASSING_ERRORS.contains(thrown.getErrorCode()) || state.matches("(08(?!004)|40).*")) {
            return SourceError.SOURCE_UNAVAILABLE;
        }
        return ACCESS_ERRORS.contains(thrown.getErrorCode())
                ? SourceError.SOURCE_ACCESS_DENIED
                : SourceError.SOURCE_QUERY_FAILED;
    }
}
