package dev.millrace.reporting.connection;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** PostgreSQL's driver, with a {@link SilenceWatch} on each connection. */
public final class WatchedPostgres extends Driver {
    private final Duration period;

    public WatchedPostgres() {
        this(SilenceWatch.PERIOD);
    }

    WatchedPostgres(Duration period) {
        this.period = period;
    }

    @Override
    public @Nullable Connection connect(String url, Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        return SilenceWatch.connect(
                settings -> requireNonNull(super.connect(url, settings)), properties, PostgresWitness::new, period);
    }
}
