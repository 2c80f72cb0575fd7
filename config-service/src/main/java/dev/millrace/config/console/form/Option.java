package dev.millrace.config.console.form;

/** One value that a field offers. */
public record Option(String value, String label, boolean missing) {
    public Option(String value, String label) {
        this(value, label, false);
    }

    /** A value that the document has, and that is not among those on offer. */
    static Option missing(String value) {
        return new Option(value, value + " (not found)", true);
    }

    public static Option of(String value) {
        return new Option(value, value);
    }
}
