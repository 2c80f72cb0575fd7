package dev.millrace.sql;

/** @param name as SQL knows it, in lower case and with its suffix or its {@code job.} */
public record TableReference(String name) {
    static final String JOB = "job";

    private static final String TYPED_PREFIX = JOB + ".";
    private static final String TEXT_SUFFIX = "__csv";

    public enum Kind {
        DATASET,
        LOOKUP,
        CUSTOM,
        REPORTING
    }

    public TableReference {
        name = PhysicalNames.fold(name);
    }

    /** {@code job.x}: the dataset with its types. */
    public static TableReference ofDataset(String dataset) {
        return new TableReference(TYPED_PREFIX + dataset);
    }

    public Kind kind() {
        if (isTypedDataset() || name.endsWith(TEXT_SUFFIX)) {
            return Kind.DATASET;
        }
        if (name.endsWith("__t")) {
            return Kind.LOOKUP;
        }
        return name.endsWith("__ct") ? Kind.CUSTOM : Kind.REPORTING;
    }

    public boolean isTypedDataset() {
        return name.startsWith(TYPED_PREFIX);
    }

    /** Whether this is the dataset, in either spelling. */
    public boolean isDataset(String dataset) {
        return kind() == Kind.DATASET && dataset().equals(PhysicalNames.fold(dataset));
    }

    public boolean holdsOnlyText() {
        return kind() == Kind.LOOKUP || (kind() == Kind.DATASET && !isTypedDataset());
    }

    /** The name without {@code job.} or {@code __csv}. It is in lower case, though the dataset's own name may not be. */
    public String dataset() {
        if (isTypedDataset()) {
            return name.substring(TYPED_PREFIX.length());
        }
        return kind() == Kind.DATASET ? name.substring(0, name.length() - TEXT_SUFFIX.length()) : name;
    }
}
