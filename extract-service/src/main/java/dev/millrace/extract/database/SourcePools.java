package dev.millrace.extract.database;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.extract.database.dialect.Dialects;
import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.connection.Pseudonyms;
import dev.millrace.model.secret.Secret;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.cache.ConnectionCache;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration.ConnectionValidator;
import io.agroal.api.configuration.supplier.AgroalConnectionFactoryConfigurationSupplier;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.security.NamePrincipal;
import io.agroal.api.security.SimplePassword;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Keeps connections to sources for a minute, since logging in would be most of a small job's time. */
public final class SourcePools implements AutoCloseable {
    private static final Duration IDLE_LIMIT = Duration.ofMinutes(1);
    /** A session keeps the time zone that the source gave it at its login. */
    private static final Duration AGE_LIMIT = Duration.ofMinutes(10);

    private static final int VALIDATION_SECONDS = 5;
    /** The worker's slots, and the cap on a connection's running jobs, are what bounds a pool. */
    private static final int UNREACHED_SIZE = 10_000;

    private final Map<DatabaseConnection, Pool> pools = new HashMap<>();

    private record Pool(AgroalDataSource connections, long lastUsedNanos) {
        boolean closeIfForgotten() {
            boolean forgotten = System.nanoTime() - lastUsedNanos > IDLE_LIMIT.toNanos()
                    && connections.getMetrics().activeCount() == 0;
            if (forgotten) {
                connections.close();
            }
            return forgotten;
        }
    }

    public Source pooled(DatabaseConnection definition) {
        return source(definition, () -> {
            Connection lent = poolOf(definition).getConnection();
            return new Source.Loan(lent.unwrap(Connection.class), lent);
        });
    }

    /** Logs in anew each time, so that it shows whether the credentials still work. */
    public static Source unpooled(DatabaseConnection definition) {
        return source(definition, () -> {
            AgroalDataSource pool = newPool(definition);
            try {
                return new Source.Loan(pool.getConnection().unwrap(Connection.class), pool);
            } catch (SQLException e) {
                pool.close();
                throw e;
            }
        });
    }

    private static Source source(DatabaseConnection definition, Source.Lender lender) {
        Pseudonyms pseudonyms = requireNonNullElse(definition.pseudonyms(), Pseudonyms.HMAC_SHA256);
        Dialect dialect = Dialects.of(definition);
        return new Source(definition.name(), definition.url(), dialect, pseudonyms, dialect::describe, lender);
    }

    /** Jobs from before and after a change to a connection run side by side, so each version has its pool. */
    private synchronized AgroalDataSource poolOf(DatabaseConnection definition) throws SQLException {
        pools.values().removeIf(Pool::closeIfForgotten);
        Pool known = pools.get(definition);
        AgroalDataSource connections = known == null ? newPool(definition) : known.connections();
        pools.put(definition, new Pool(connections, System.nanoTime()));
        return connections;
    }

    private static AgroalDataSource newPool(DatabaseConnection definition) throws SQLException {
        Dialect.Login login = Dialects.of(definition).login(definition.url());
        AgroalConnectionFactoryConfigurationSupplier factory = new AgroalConnectionFactoryConfigurationSupplier()
                .connectionProviderClass(login.driver())
                .jdbcUrl(login.url())
                .initialSql(login.setup())
                .principal(new NamePrincipal(definition.user()));
        login.properties().forEach(factory::jdbcProperty);
        Secret password = definition.password();
        if (password != null) {
            factory.credential(new SimplePassword(password.reveal()));
        }

        return AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                .metricsEnabled()
                .connectionPoolConfiguration(pool -> pool.connectionFactoryConfiguration(factory)
                        .connectionCache(ConnectionCache.none())
                        .maxSize(UNREACHED_SIZE)
                        .reapTimeout(IDLE_LIMIT)
                        .maxLifetime(AGE_LIMIT)
                        .validateOnBorrow(true)
                        .connectionValidator(ConnectionValidator.defaultValidatorWithTimeout(VALIDATION_SECONDS))));
    }

    @Override
    public synchronized void close() {
        pools.values().forEach(pool -> pool.connections().close());
        pools.clear();
    }
}
