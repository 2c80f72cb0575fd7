package dev.millrace.config.console.form;

/** One value that a field offers. */
public record Option(String value, String label) {
    public static Option of(String value) {
        return new Option(value, value);
    }
}
