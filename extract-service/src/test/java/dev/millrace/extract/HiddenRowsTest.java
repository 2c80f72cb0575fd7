package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Row-level security behind views. */
class HiddenRowsTest extends SourceTest {
    @Override
    Database newDatabase() {
        return Database.postgres().execute("""
                CREATE TABLE b AS SELECT generate_series(1, 2) AS id;
                ALTER TABLE b ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON b USING (id = 2)""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | CREATE VIEW t WITH (security_invoker) AS TABLE b
            1 | CREATE VIEW v WITH (security_invoker = on) AS TABLE b; CREATE VIEW t AS TABLE v
            2 | CREATE VIEW v AS TABLE b; CREATE VIEW t WITH (security_invoker) AS TABLE v
            2 | CREATE VIEW t WITH (security_invoker = false) AS TABLE b
            2 | CREATE VIEW t WITH (security_invoker) AS TABLE b; ALTER ROLE LOGIN BYPASSRLS
            1 | CREATE VIEW t AS TABLE b; ALTER VIEW t OWNER TO LOGIN
            2 | CREATE VIEW t AS TABLE b; ALTER VIEW t OWNER TO LOGIN; ALTER TABLE b OWNER TO LOGIN
            1 | CREATE VIEW t AS TABLE b; ALTER VIEW t OWNER TO LOGIN; ALTER TABLE b OWNER TO LOGIN, FORCE ROW LEVEL SECURITY
            """)
    void aViewIsNotedJustWhereRowsAreHidden(int rowsSeen, String views) {
        database.execute(views.replace("LOGIN", database.definition().user()));

        Jobs.Done job = jobs.table("");

        assertThat(job.ids("t")).hasSize(rowsSeen);
        assertThat(job.extraction("t").notes())
                .hasSize(2 - rowsSeen)
                .allMatch(note -> note.contains("'t' has row-level security"));
    }
}
