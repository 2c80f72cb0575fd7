package dev.millrace.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.sql.duckdb.DuckErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class FullDiskTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            COPY (FROM range(9)) TO '%s'        (FORMAT csv, USE_TMP_FILE false)     | true
            COPY (FROM range(9)) TO '%s'        (FORMAT parquet, USE_TMP_FILE false) | true
            FROM read_csv('missing.csv')                                             | false
            SELECT error('IO Error: Could not write')                                | false""")
    void aFullDiskIsToldFromAMistake(String sql, boolean ofTheDisk, @TempDir Path folder)
            throws SQLException, IOException {
        Path full = Files.createSymbolicLink(folder.resolve("full"), Path.of("/dev/full"));
        try (Connection duck = new DuckDBDriver().connect("jdbc:duckdb:", new Properties());
                Statement statement = duck.createStatement()) {
            assertThatThrownBy(() -> statement.execute(sql.formatted(full)))
                    .satisfies(error -> assertThat(DuckErrors.isOfTheDisk(error.getMessage()))
                            .as(error.getMessage())
                            .isEqualTo(ofTheDisk));
        }
    }
}
