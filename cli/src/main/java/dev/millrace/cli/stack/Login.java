package dev.millrace.cli.stack;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** A PostgreSQL database and a role that may use it. */
public record Login(int port, String database, String user, String password) {
    public String url() {
        return "jdbc:postgresql://%s:%d/%s".formatted(Ports.HOST, port, database);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), user, password);
    }

    public void execute(String script) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(script);
        }
    }

    /** The variables {@code <prefix>_URL}, {@code _USER} and {@code _PASSWORD}. */
    public Map<String, String> variables(String prefix) {
        return Map.of(prefix + "_URL", url(), prefix + "_USER", user, prefix + "_PASSWORD", password);
    }

    @Override
    public String toString() {
        return user + " at " + url();
    }
}
