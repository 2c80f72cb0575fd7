package dev.millrace.transform.duckdb;

import static java.util.Objects.requireNonNull;

import dev.millrace.transform.child.ChildFolder;
import dev.millrace.transform.child.ChildLoop;
import dev.millrace.transform.child.Guest;
import dev.millrace.transform.child.Outcome;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** DuckDB in a child process: a new, locked instance for each session. A request is one statement. */
public final class DuckGuest implements Guest {
    private static final long MEMORY_OF_A_THREAD = 256L << 20;

    private static final Pattern UNKNOWN_COLUMN =
            Pattern.compile("Binder Error: (Referenced column .* not found|.* does not have a column named)");

    private final List<String> settings;
    private @Nullable Connection connection;

    private DuckGuest(ChildFolder folder, long memory, long disk) {
        long threads = Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), memory / MEMORY_OF_A_THREAD));
        settings = List.of(
                "threads = " + threads,
                "memory_limit = '%dB'".formatted(memory),
                "temp_directory = " + path(folder.work().resolve("spill")),
                "max_temp_directory_size = '%dB'".formatted(disk),
                "TimeZone = 'UTC'",
                "Calendar = 'gregorian'",
                "integer_division = true",
                "ieee_floating_point_ops = false",
                "default_null_order = 'NULLS_LAST_ON_ASC_FIRST_ON_DESC'",
                "autoinstall_known_extensions = false",
                "autoload_known_extensions = false",
                "allow_community_extensions = false",
                "allow_persistent_secrets = false",
                "allowed_directories = [%s, %s]".formatted(path(folder.inputs()), path(folder.work())),
                "enable_external_access = false",
                "lock_configuration = true");
    }

    /** Takes the memory limit and the disk limit, in bytes. */
    public static void main(String[] arguments) {
        ChildFolder folder = ChildFolder.own();
        ChildLoop.serve(new DuckGuest(folder, Long.parseLong(arguments[0]), Long.parseLong(arguments[1])), folder);
    }

    @Override
    public void open() throws SQLException {
        connection = new DuckDBDriver().connect("jdbc:duckdb:", new Properties());
        try (Statement statement = requireNonNull(connection).createStatement()) {
            for (String setting : settings) {
                statement.execute("SET " + setting);
            }
        }
    }

    /** Gives a query's rows, or one row with the number of rows that the statement wrote. */
    @Override
    public List<List<@Nullable String>> answer(List<String> request) throws SQLException {
        try (Statement statement = requireNonNull(connection).createStatement()) {
            if (!statement.execute(request.get(0))) {
                return List.of(List.of(Long.toString(Math.max(0, statement.getLargeUpdateCount()))));
            }
            ResultSet result = statement.getResultSet();
            int columns = result.getMetaData().getColumnCount();
            List<List<@Nullable String>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable String> row = new ArrayList<>(columns);
                for (int column = 1; column <= columns; column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    // The driver gives no SQLState: the kind of an error is the start of its message.
    @Override
    public Outcome classify(SQLException error) {
        String reason = explain(error);
        if (reason.startsWith("Out of Memory Error")) {
            return reason.contains("max_temp_directory_size") ? Outcome.OUT_OF_DISK : Outcome.OUT_OF_MEMORY;
        }
        return UNKNOWN_COLUMN.matcher(reason).lookingAt() ? Outcome.UNKNOWN_COLUMN : Outcome.REFUSED;
    }

    /** Leaves out the excerpt of the statement, which is not the author's text and may hold part of a secret. */
    @Override
    public String explain(SQLException error) {
        String message = String.valueOf(error.getMessage());
        if (message.contains("CSV Error on Line") && message.contains("Maximum line size")) {
            return "An input has a row of more than %d MB, which is the most that duckdb reads; use maxStringLength on the extract, or a query on postgres"
                    .formatted(ScanSizes.LONGEST_ROW >> 20);
        }
        return message.replaceFirst("(?s)^Invalid Input Error: Attempting to execute an unsuccessful.*?\nError: ", "")
                .replaceFirst("(?s)\\s+LINE \\d+: .*", "");
    }

    @Override
    public void close() throws SQLException {
        requireNonNull(connection).close();
    }

    private static String path(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
