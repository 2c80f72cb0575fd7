package dev.millrace.model.query;

public enum Engine {
    POSTGRES,
    H2,
    DUCKDB
}
