package dev.millrace.model.failure;

import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The one exception that Millrace throws on purpose. Its message names the place, the cause and the way out. */
public class Failure extends RuntimeException {
    /** The SQL states of a lost connection, a server that is read-only in a failover, a deadlock, a full disk, a shutdown and a failing system. */
    private static final String DATABASE_OUTAGE = "(08|25006|25P03|40|53|57P|58).*";

    private final ErrorCode code;

    public Failure(ErrorCode code, String message) {
        this(code, message, null);
    }

    public Failure(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** The outermost failure behind an exception; else an outage for trouble with I/O or a database server, or an internal error. */
    public static Failure of(Throwable thrown) {
        boolean io = false;
        String reason = thrown.getMessage();
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof Failure failure) {
                return failure;
            }
            if (cause instanceof SQLException sql
                    && String.valueOf(sql.getSQLState()).matches(DATABASE_OUTAGE)) {
                // The exceptions around it quote the whole statement.
                reason = io ? reason : sql.getMessage();
                io = true;
            }
            io |= cause instanceof IOException;
        }
        return io
                ? new Failure(CommonError.UNAVAILABLE, "Reading or writing failed: " + reason, thrown)
                : new Failure(
                        CommonError.INTERNAL_ERROR,
                        "Millrace failed (" + thrown + "); the service's log has the details",
                        thrown);
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
