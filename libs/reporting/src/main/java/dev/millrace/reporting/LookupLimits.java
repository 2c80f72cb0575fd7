package dev.millrace.reporting;

import dev.millrace.model.failure.Failure;

/** How large a lookup table may be. */
public final class LookupLimits {
    public static final long MAX_ROWS = 5_000_000;
    public static final long MAX_BYTES = 1_000_000_000;

    private LookupLimits() {}

    /** Takes the rows so far, or all of them, and their size as CSV. Other kinds of table always pass. */
    public static void check(String table, long rows, long bytes) {
        if (TableKind.of(table) == TableKind.LOOKUP && (rows > MAX_ROWS || bytes > MAX_BYTES)) {
            throw new Failure(
                    ReportingError.LOOKUP_TOO_LARGE,
                    "Lookup table '%s' would hold more than %s, so it stays as it was. Select less, or write a custom table, which has no limit"
                            .formatted(table, rows > MAX_ROWS ? "5,000,000 rows" : "1 GB"));
        }
    }
}
