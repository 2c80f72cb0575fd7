package dev.millrace.config.console.definition;

import java.util.ArrayList;
import java.util.List;

/** A line of two texts laid over each other. */
public record DiffLine(Edit edit, String text) {
    public enum Edit {
        KEPT,
        ADDED,
        REMOVED
    }

    /** Keeps each line that comes again later. That takes little memory, and is right though not always shortest. */
    static List<DiffLine> between(List<String> before, List<String> after) {
        List<DiffLine> lines = new ArrayList<>();
        int old = 0;
        int now = 0;
        while (old < before.size() || now < after.size()) {
            int inAfter =
                    old < before.size() ? after.subList(now, after.size()).indexOf(before.get(old)) : Integer.MAX_VALUE;
            int inBefore =
                    now < after.size() ? before.subList(old, before.size()).indexOf(after.get(now)) : Integer.MAX_VALUE;
            if (inAfter == 0) {
                lines.add(new DiffLine(Edit.KEPT, before.get(old++)));
                now++;
            } else if (inAfter < 0 || (inBefore >= 0 && inBefore < inAfter)) {
                lines.add(new DiffLine(Edit.REMOVED, before.get(old++)));
            } else {
                lines.add(new DiffLine(Edit.ADDED, after.get(now++)));
            }
        }
        return lines;
    }
}
