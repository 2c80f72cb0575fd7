package dev.millrace.extract.database;

/** A dialect's SQL for instants that means the same in every time zone, and for changing a session's zone. */
public interface Zones {
    /** The statement that gives the session the zone that the source's own client would have, or else UTC. */
    String enter(boolean ofSource);

    /** As {@link SourceColumn#spelled}, for a column of any type. */
    String spelled(SourceColumn column);

    /** An instant that is not null, as a time without a zone, in UTC. */
    String inUtc(SourceColumn instant);

    /** @param literal of a time in UTC */
    String compared(SourceColumn instant, String operator, String literal);

    String comparedWithNow(SourceColumn instant, String operator);
}
