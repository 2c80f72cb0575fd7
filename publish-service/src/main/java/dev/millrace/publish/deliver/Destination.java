package dev.millrace.publish.deliver;

/** One place that takes a job's files. It keeps a {@link Receipt} for each, and sends only what they lack. */
interface Destination extends AutoCloseable {
    /** When {@link #deliver} is called. Those with more that can fail go first, while no file has appeared at the others. */
    enum Turn {
        /** It sends requests that are each whole, so the job can still be cancelled. */
        REQUESTS,
        /** It writes files that can't be taken back, so no cancellation may cut one. */
        UPLOADS,
        /** All its bytes have been staged. */
        RENAMES
    }

    Turn turn();

    /** Does whatever the receiver doesn't see. */
    void stage();

    /** Called before the stage commits, which saves the receipts for certain. */
    default void announce() {}

    void deliver();

    /** Never throws, so that it hides no earlier failure. */
    @Override
    void close();
}
