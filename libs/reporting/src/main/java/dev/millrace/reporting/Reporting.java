package dev.millrace.reporting;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.dataset.TableVersion;
import dev.millrace.model.failure.Failure;
import dev.millrace.reporting.connection.Failover;
import dev.millrace.reporting.connection.UnsharedPostgres;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration.ConnectionValidator;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.exceptionsorter.PostgreSQLExceptionSorter;
import io.agroal.api.security.NamePrincipal;
import io.agroal.api.security.SimplePassword;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.function.Predicate;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PreferQueryMode;

/** The reporting database, as its owner sees it. Users' SQL never runs on these connections. */
public final class Reporting implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 32;
    /** A load's transaction stays open while the job's files are delivered, which a server's default must not cut short. */
    private static final String SESSION_SETTINGS = """
            SET TimeZone = 'UTC'; SET IntervalStyle = postgres; SET bytea_output = hex; SET jit = off;
            SET work_mem = '64MB'; SET maintenance_work_mem = '256MB'; SET idle_in_transaction_session_timeout = 0;
            SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10""";

    private final AgroalDataSource pool;
    private final String url;
    private final String user;
    private final String password;
    private final Catalog catalog = new Catalog(this);

    public interface Work<T> {
        T run(Connection connection) throws SQLException, IOException;
    }

    private Reporting(AgroalDataSource pool, String url, String user, String password) {
        this.url = url;
        this.user = user;
        this.password = password;
        this.pool = pool;
    }

    /** Connects only on first use. */
    public static Reporting open(String url, String user, String password) {
        AgroalDataSourceConfigurationSupplier settings = new AgroalDataSourceConfigurationSupplier();
        settings.connectionPoolConfiguration()
                .maxSize(MAX_CONNECTIONS)
                .acquisitionTimeout(Duration.ofSeconds(30))
                .reapTimeout(Duration.ofMinutes(5))
                .idleValidationTimeout(Duration.ofSeconds(1))
                .connectionValidator(ConnectionValidator.defaultValidatorWithTimeout(5))
                .exceptionSorter(new PostgreSQLExceptionSorter())
                .connectionFactoryConfiguration()
                .connectionProviderClass(UnsharedPostgres.class)
                .jdbcUrl(url)
                .principal(new NamePrincipal(user))
                .credential(new SimplePassword(password))
                .jdbcProperty("ApplicationName", "millrace")
                .jdbcProperty("tcpKeepAlive", "true")
                .jdbcProperty("targetServerType", "preferPrimary")
                .initialSql(SESSION_SETTINGS);
        try {
            return new Reporting(Failover.follow(AgroalDataSource.from(settings)), url, user, password);
        } catch (SQLException e) {
            throw Jdbc.failure(e);
        }
    }

    public Catalog catalog() {
        return catalog;
    }

    /** A pooled connection in auto-commit mode. End any transaction before closing it. */
    public Connection connection() throws SQLException {
        return pool.getConnection();
    }

    /** The owner's connection outside the pool, for a session that holds a lock. */
    public Connection connectAlone() throws SQLException {
        return connectAs(user, password);
    }

    /** A new connection of another login, whatever login the URL names. */
    public Connection connectAs(String login, String loginPassword) throws SQLException {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(url);

        source.setApplicationName("millrace");
        source.setTcpKeepAlive(true);
        source.setPreferQueryMode(PreferQueryMode.EXTENDED);
        Properties properties = new Properties();
        properties.putAll(Map.of("user", login, "password", loginPassword, "targetServerType", "preferPrimary"));
        return requireNonNull(new UnsharedPostgres().connect(source.getUrl(), properties));
    }

    /** Lends a connection, rolls back what the work leaves open, and turns its exceptions into failures. */
    public <T> T call(Work<T> work) {
        try (Connection connection = connection()) {
            try {
                return work.run(connection);
            } finally {
                Jdbc.rollBack(connection);
            }
        } catch (SQLException e) {
            throw Jdbc.failure(e);
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    /** Writes a version's rows as a dataset's part holds them, in stored order, and gives their number. */
    public long copyOut(TableVersion version, boolean masked, OutputStream out) {
        return copyOut(version, masked, column -> true, out);
    }

    /** The same, with nulls in the columns that are not wanted. */
    public long copyOut(TableVersion version, boolean masked, Predicate<String> wanted, OutputStream out) {
        return call(connection -> CsvCopy.write(connection, TableSql.storedRows(version, masked, wanted), out));
    }

    @Override
    public void close() {
        pool.close();
    }
}
