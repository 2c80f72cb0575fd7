package dev.millrace.reporting;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The three kinds of table, which a name's suffix tells apart. */
public enum TableKind {
    LOOKUP("__t", "lookup table"),
    CUSTOM("__ct", "custom table"),
    REPORTING("", "reporting table");

    private static final Pattern NAME = Pattern.compile("[a-z0-9_]+");

    private final String suffix;
    private final String label;

    TableKind(String suffix, String label) {
        this.suffix = suffix;
        this.label = label;
    }

    public static TableKind of(String table) {
        return Arrays.stream(values())
                .filter(kind -> table.endsWith(kind.suffix))
                .findFirst()
                .orElseThrow();
    }

    /** Whether a table of this kind could have the name. */
    public boolean allows(String table) {
        return NAME.matcher(table).matches() && of(table) == this;
    }

    public String suffix() {
        return suffix;
    }

    public Failure notFound(String table) {
        String hint = table.endsWith(suffix)
                ? "check the name against the list of %ss".formatted(label)
                : "its name ends with " + suffix;
        return new Failure(CommonError.NOT_FOUND, "There is no %s '%s'; %s".formatted(label, table, hint));
    }
}
