package dev.millrace.publish.deliver;

/** One place that takes a job's files. It keeps a {@link Receipt} for each, and sends only what they lack. */
interface Destination extends AutoCloseable {
    /** Whether {@link #stage} moves all the bytes, which leaves {@link #deliver} with little that can fail. */
    boolean stages();

    /** Does whatever the receiver doesn't see. */
    void stage();

    /** Called before the stage commits, which saves the receipts for certain. */
    default void announce() {}

    /** The receiver gets each file, or each batch, whole or not at all. */
    void deliver();

    /** Never throws, so that it hides no earlier failure. */
    @Override
    void close();
}
