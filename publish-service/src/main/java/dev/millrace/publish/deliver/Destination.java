package dev.millrace.publish.deliver;

import java.util.Optional;

/** One place that takes a job's files. Delivering the same job again is harmless. */
interface Destination extends AutoCloseable {
    /** Whether {@link #stage} moves all the bytes, which leaves {@link #deliver} with little that can fail. */
    boolean stages();

    /** Does whatever the receiver doesn't see. */
    void stage();

    /** The receiver gets each file, or each batch, whole or not at all. */
    void deliver();

    /** As {@code connection:path}, with no secret; empty if the file is not for this destination. */
    Optional<String> locationOf(Parcel parcel);

    /** Never throws, so that it hides no earlier failure. */
    @Override
    void close();
}
