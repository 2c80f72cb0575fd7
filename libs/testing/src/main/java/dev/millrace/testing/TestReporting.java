package dev.millrace.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A migrated reporting database whose owner has only the rights that an installation gives it. */
public record TestReporting(TestPostgres database, String user, String password) {
    private static final String MIGRATION = "/db/reporting/V1__catalog.sql";
    private static final String MEMORY_GAUGE = "/db/superuser/memory-gauge.sql";

    /** Needs the reporting library on the class path. */
    public static TestReporting create() {
        TestPostgres database = TestPostgres.newDatabase();
        String owner = database.name() + "_owner";
        database.execute(script(MEMORY_GAUGE));
        database.execute("""
                    CREATE ROLE %1$s LOGIN CREATEROLE PASSWORD 'reporting-password';
                    GRANT SET ON PARAMETER temp_file_limit TO %1$s;
                    ALTER DATABASE %2$s OWNER TO %1$s;
                    SET ROLE %1$s;
                    %3$s""".formatted(owner, database.name(), script(MIGRATION)));
        return new TestReporting(database, owner, "reporting-password");
    }

    private static String script(String resource) {
        try (InputStream text = requireNonNull(TestReporting.class.getResourceAsStream(resource), resource)) {
            return new String(text.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String url() {
        return database.url();
    }
}
