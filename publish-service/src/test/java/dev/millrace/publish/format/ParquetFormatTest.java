package dev.millrace.publish.format;

import static dev.millrace.publish.PublishFixture.toFiles;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.publish.PublishFixture;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetFormatTest {
    private static final String PARQUET = "format: {type: parquet}";

    private final PublishFixture fixture;

    ParquetFormatTest(@TempDir Path folder) {
        fixture = new PublishFixture(folder);
    }

    @Test
    void columnsAreTypedAndValuesExact() throws SQLException {
        fixture.with(
                "t",
                "c1 bigint; Name; price numeric(8,2); ok boolean; day date; at timestamp(6) with time zone; raw bytea; f double precision",
                "9007199254740993,\"a,\"\"b\"\"\r\nc\",1.50,true,2027-01-02,2027-01-02 03:04:05.678901+00,\\x41ff,0.1\n",
                ",\"\",,,0044-03-15 BC,infinity,,-Infinity\n");

        assertThat(read(fixture.file(PARQUET)))
                .containsExactly(
                        "c1 BIGINT|Name VARCHAR|price DECIMAL(8,2)|ok BOOLEAN|day DATE|at TIMESTAMP WITH TIME ZONE|raw BLOB|f DOUBLE",
                        "9007199254740993|a,\"b\"\r\nc|1.50|true|2027-01-02|2027-01-02 03:04:05.678901+00|A\\xFF|0.1",
                        "null||null|null|0044-03-15 (BC)|infinity|null|-inf");
    }

    @Test
    void aDecimalIsWidenedOrLeftAsTextButNeverRounded() throws SQLException {
        String huge = "1".repeat(30) + "." + "1".repeat(9);
        fixture.with(
                "t",
                "usual numeric; fine numeric(8,2); huge numeric; odd numeric",
                "1.5,0.123456789012345678901234," + huge + ",NaN\n");

        assertThat(read(fixture.file(PARQUET)))
                .containsExactly(
                        "usual DECIMAL(38,9)|fine DECIMAL(38,24)|huge VARCHAR|odd VARCHAR",
                        "1.500000000|0.123456789012345678901234|" + huge + "|NaN");
        assertThat(fixture.execution.lines()).anyMatch(line -> line.contains("'huge'") && line.contains("as text"));
    }

    @Test
    void noRowsAndRowsOfOneNullKeepTheirShape() throws SQLException {
        assertThat(read(fixture.with("t", "n numeric(4,1)").file(PARQUET))).containsExactly("n DECIMAL(4,1)");
        assertThat(read(fixture.with("t", "n integer", "\n1\n\n", "").file(PARQUET)))
                .containsExactly("n INTEGER", "null", "1", "null");
    }

    @Test
    void textThatStartsLikeAByteOrderMarkIsKept() throws SQLException {
        assertThat(read(fixture.with("t", "s", "\uFEFFa\n").file(PARQUET))).containsExactly("s VARCHAR", "\uFEFFa");
    }

    @Test
    void aValueThatIsNotOfItsTypeFailsWithoutBeingQuoted() {
        assertThat(fixture.with("t", "a; day date", "x,private\n").refusal(toFiles(PARQUET)))
                .hasMessageContaining("'day'")
                .hasMessageNotContaining("private");
    }

    /** The names and types, then each row. */
    private static List<String> read(Path file) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'; CREATE VIEW t AS FROM '%s'".formatted(file));
            for (String sql : List.of(
                    "SELECT string_agg(column_name || ' ' || column_type, '|') FROM (DESCRIBE t)",
                    "SELECT concat_ws('|', UNPACK(coalesce(COLUMNS(*)::VARCHAR, 'null'))) FROM t")) {
                try (ResultSet rows = statement.executeQuery(sql)) {
                    while (rows.next()) {
                        lines.add(rows.getString(1));
                    }
                }
            }
        }
        return lines;
    }
}
