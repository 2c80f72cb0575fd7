package dev.millrace.sql.duckdb;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Fault;

public enum DuckError implements ErrorCode {
    LOSES_DECIMALS;

    @Override
    public Fault fault() {
        return Fault.USER;
    }
}
