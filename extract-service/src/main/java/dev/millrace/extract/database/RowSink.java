package dev.millrace.extract.database;

import org.jspecify.annotations.Nullable;

/** Takes rows whose values are in their published spelling. It may keep or change the array. */
public interface RowSink {
    void accept(@Nullable String[] row);
}
