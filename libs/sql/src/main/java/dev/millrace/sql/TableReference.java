package dev.millrace.sql;

/** @param name as SQL knows it, in lower case and with its suffix */
public record TableReference(String name) {
    private static final String DATASET_SUFFIX = "__csv";

    public enum Kind {
        DATASET,
        LOOKUP,
        CUSTOM,
        REPORTING
    }

    public TableReference {
        name = PhysicalNames.fold(name);
    }

    public static TableReference ofDataset(String dataset) {
        return new TableReference(dataset + DATASET_SUFFIX);
    }

    public Kind kind() {
        if (name.endsWith(DATASET_SUFFIX)) {
            return Kind.DATASET;
        }
        if (name.endsWith("__t")) {
            return Kind.LOOKUP;
        }
        return name.endsWith("__ct") ? Kind.CUSTOM : Kind.REPORTING;
    }

    boolean holdsOnlyText() {
        return kind() == Kind.DATASET || kind() == Kind.LOOKUP;
    }

    /** The name without {@code __csv}. It is in lower case, though the dataset's own name may not be. */
    public String dataset() {
        return kind() == Kind.DATASET ? name.substring(0, name.length() - DATASET_SUFFIX.length()) : name;
    }
}
