package dev.millrace.model.job;

public enum Mode {
    DELTA,
    FULL
}
