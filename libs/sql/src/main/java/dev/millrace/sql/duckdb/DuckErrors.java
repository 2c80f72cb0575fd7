package dev.millrace.sql.duckdb;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.sql.Withheld;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB's driver gives no SQLState, so the kind of an error is the start of its message. */
public final class DuckErrors {
    private static final Pattern DISK = Pattern.compile("IO Error: Could not (write|fsync|truncate)");

    private static final Pattern OF_THE_SQL = Pattern.compile("(Parser|Catalog|Binder) Error: ");
    private static final Pattern KIND = Pattern.compile("[A-Za-z ]{1,30} Error(?=: )");

    private DuckErrors() {}

    /** DuckDB's refusal of a statement that holds secrets. Unless it is about the SQL itself, only its kind is kept. */
    public static Failure withoutValues(Failure refusal) {
        if (OF_THE_SQL.matcher(refusal.getMessage()).lookingAt()) {
            return refusal;
        }
        Matcher kind = KIND.matcher(refusal.getMessage());
        return new Failure(refusal.code(), Withheld.REASON.formatted(kind.lookingAt() ? kind.group() : "Error"));
    }

    /** Whether the worker's disk is at fault, and not the SQL or the rows. */
    public static boolean isOfTheDisk(String reason) {
        return DISK.matcher(reason).lookingAt();
    }

    public static Failure ofTheDisk(String reason) {
        return new Failure(
                CommonError.UNAVAILABLE, "%s; check the disk of the worker's scratch folder".formatted(reason));
    }
}
