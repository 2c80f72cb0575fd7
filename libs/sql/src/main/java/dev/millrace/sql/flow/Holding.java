package dev.millrace.sql.flow;

import dev.millrace.sql.ColumnUse;

/** What a dataset's name stands for at some point of a job: an extract, or a step's output. */
final class Holding {
    private final String name;
    private final boolean extracted;

    private ColumnUse columnsRead = ColumnUse.NONE;
    private boolean consumed;
    private boolean checked;

    Holding(String name, boolean extracted) {
        this.name = name;
        this.extracted = extracted;
    }

    /** A step makes its output from this. */
    void consume(ColumnUse columns) {
        consumed = true;
        read(columns);
    }

    /** A check passes this on as it is. */
    void check() {
        checked = true;
        read(ColumnUse.ALL);
    }

    void read(ColumnUse columns) {
        columnsRead = columnsRead.and(columns);
    }

    String name() {
        return name;
    }

    ColumnUse columnsRead() {
        return columnsRead;
    }

    boolean isConsumed() {
        return consumed;
    }

    /** Whether it came out of a step, and no later step made anything of it. */
    boolean isResult() {
        return (!extracted || checked) && !consumed;
    }
}
