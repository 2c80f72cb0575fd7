package dev.millrace.model.dataset;

/** A column of a dataset. {@code type} is a PostgreSQL type name, such as {@code numeric(8,2)}; values are always text. */
public record Column(String name, String type) {
    /** The column of a dataset of changes that holds {@code insert}, {@code update} or {@code delete}. */
    public static final String CHANGE = "_change";

    public static Column text(String name) {
        return new Column(name, "text");
    }
}
