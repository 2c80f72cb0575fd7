package dev.millrace.sql.state;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

/** The ways in which a subscription would take a part of some rows for all of them, or lose the part. */
public enum ChangeError implements ErrorCode {
    CHANGES_NOT_FOLLOWED,
    CHANGES_ON_DELTA,
    DELETES_DROPPED,
    DELTA_NOT_MERGED,
    INPUT_HIDES_DATASET,
    JOINS_DELTAS,
    PARTIAL_TOTALS,
    STALE_ROWS,
    UNDELIVERED_EXTRACT;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
