package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testing.TestPostgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** PostgreSQL's own views are a body of intricate SQL for which the server knows the tables and the columns. */
class SystemViewsTest {
    private static final String VIEWS = """
            SELECT c.relname, pg_get_viewdef(c.oid, true),
                   ARRAY(SELECT DISTINCT t.relname::text FROM regexp_matches(r.ev_action::text, ':relid (\\d+)', 'g') m
                         JOIN pg_class t ON t.oid = m[1]::oid),
                   ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid ORDER BY attnum)
            FROM pg_class c JOIN pg_rewrite r ON r.ev_class = c.oid AND r.rulename = '_RETURN'""";

    @Test
    void everyViewIsAcceptedWithTheTablesAndHeadersThatPostgresFinds() throws SQLException {
        int views = 0;
        try (Connection connection = TestPostgres.newDatabase().connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET search_path = information_schema");
            ResultSet view = statement.executeQuery(VIEWS);
            for (; view.next(); views++) {
                SelectStatement select = SelectStatement.parse(view.getString(2), SqlDialect.POSTGRES);
                List<String> columns = List.of((String[]) view.getArray(4).getArray());

                select.requireDistinctColumns();
                assertThat(select.tables())
                        .as(view.getString(1))
                        .extracting(TableReference::name)
                        .containsExactlyInAnyOrder((String[]) view.getArray(3).getArray());
                assertThat(select.headers(columns, List.of()))
                        .as(view.getString(1))
                        .isEqualTo(columns);
            }
        }
        assertThat(views).isGreaterThan(130);
    }
}
