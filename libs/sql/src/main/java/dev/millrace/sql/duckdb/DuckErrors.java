package dev.millrace.sql.duckdb;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.util.regex.Pattern;

/** DuckDB's driver gives no SQLState, so the kind of an error is the start of its message. */
public final class DuckErrors {
    private static final Pattern DISK = Pattern.compile("IO Error: Could not (write|fsync|truncate)");

    private DuckErrors() {}

    /** Whether the worker's disk is at fault, and not the SQL or the rows. */
    public static boolean isOfTheDisk(String reason) {
        return DISK.matcher(reason).lookingAt();
    }

    public static Failure ofTheDisk(String reason) {
        return new Failure(
                CommonError.UNAVAILABLE, "%s; check the disk of the worker's scratch folder".formatted(reason));
    }
}
