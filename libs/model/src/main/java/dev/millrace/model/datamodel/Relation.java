package dev.millrace.model.datamodel;

/** Leads from a record of {@code from} to the records of {@code to} whose column has the same value. */
public record Relation(String from, String fromColumn, String to, String toColumn) {
    public Relation reversed() {
        return new Relation(to, toColumn, from, fromColumn);
    }
}
