package dev.millrace.transform.child;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine as it runs inside a child process. It serves one session between each {@code open} and {@code close}. */
public interface Guest {
    /** Starts an empty database. */
    void open() throws SQLException;

    List<List<@Nullable String>> answer(List<String> request) throws SQLException, IOException;

    Outcome classify(SQLException error);

    /** The engine's reason, in words for the author of the query. */
    String explain(SQLException error);

    void close() throws SQLException;
}
