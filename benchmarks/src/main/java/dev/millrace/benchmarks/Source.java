package dev.millrace.benchmarks;

import dev.millrace.cli.stack.Login;
import java.util.Map;

/** A source database, and the connection of the same name. */
record Source(String name, Login login) {
    /** What makes {@code psql} connect to it. */
    Map<String, String> psqlVariables() {
        return Map.of(
                "PGHOST", "127.0.0.1",
                "PGPORT", Integer.toString(login.port()),
                "PGDATABASE", login.database(),
                "PGUSER", login.user(),
                "PGPASSWORD", login.password(),
                "PGCLIENTENCODING", "UTF8",
                "PGTZ", "UTC");
    }
}
