package dev.millrace.extract.database.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.reporting.connection.SilenceWatch;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.mariadb.jdbc.export.SslMode;

/** MariaDB's driver for {@code jdbc:mysql:} URLs, with the mode that it lacks: TLS if the server offers it. Each connection has a {@link SilenceWatch}. */
public final class MysqlDriver implements Driver {
    /** The driver gives all troubles with TLS the state of an outage, and no code. Only their words tell them apart. */
    private static final String NOT_OFFERED = "ssl not enabled in the server";

    private static final Pattern ABOUT_TLS = Pattern.compile("(?i)\\bssl\\b|certificat|PKIX");
    private static final String REJECTED = "08004";

    private final Driver mariaDb = new org.mariadb.jdbc.Driver();

    @Override
    public Connection connect(String url, Properties properties) throws SQLException {
        return SilenceWatch.connect(
                settings -> logIn(url, settings), properties, MysqlWitness::new, SilenceWatch.PERIOD);
    }

    private Connection logIn(String url, Properties properties) throws SQLException {
        MysqlTls tls;
        try {
            tls = MysqlTls.of(url);
        } catch (IllegalArgumentException e) {
            throw new SQLException(e.getMessage(), REJECTED, e);
        }
        try {
            return mariaDb.connect(tls.url(requireNonNullElse(tls.mode(), SslMode.TRUST)), properties);
        } catch (SQLException e) {
            String reason = String.valueOf(e.getMessage());
            if (tls.mode() == null && reason.contains(NOT_OFFERED)) {
                return mariaDb.connect(tls.url(SslMode.DISABLE), properties);
            }
            throw ABOUT_TLS.matcher(reason).find() ? new SQLException(reason, REJECTED, e) : e;
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith("jdbc:mysql:");
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return mariaDb.getMajorVersion();
    }

    @Override
    public int getMinorVersion() {
        return mariaDb.getMinorVersion();
    }

    @Override
    public boolean jdbcCompliant() {
        return mariaDb.jdbcCompliant();
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return mariaDb.getParentLogger();
    }
}
