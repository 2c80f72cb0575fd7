package dev.millrace.model.failure;

import java.util.List;

/** Something was not deleted, because definitions use it. */
public final class StillUsed extends Failure {
    private final List<String> usedBy;

    public StillUsed(String message, List<String> usedBy) {
        super(CommonError.CONFLICT, message);
        this.usedBy = List.copyOf(usedBy);
    }

    public List<String> usedBy() {
        return usedBy;
    }
}
