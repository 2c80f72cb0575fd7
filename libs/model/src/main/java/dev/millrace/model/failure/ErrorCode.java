package dev.millrace.model.failure;

/** A stable name for a kind of failure. Each module lists its own in an enum. */
public interface ErrorCode {
    String name();

    Fault fault();
}
