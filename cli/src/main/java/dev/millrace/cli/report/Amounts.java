package dev.millrace.cli.report;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Counts, sizes and times as people read them. */
public final class Amounts {
    private Amounts() {}

    public static String rows(long count) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
    }

    public static String bytes(long count) {
        if (count < 1000) {
            return count + " B";
        }
        int power = Math.min((int) (Math.log10(count * 1.00005) / 3), 4);
        return String.format(Locale.ROOT, "%.1f %cB", count / Math.pow(1000, power), " kMGT".charAt(power));
    }

    /** Empty unless both ends are known. */
    public static String time(@Nullable Instant from, @Nullable Instant to) {
        if (from == null || to == null) {
            return "";
        }
        long millis = Math.max(0, Duration.between(from, to).toMillis());
        if (millis < 1000) {
            return millis + " ms";
        }
        return millis < 60_000
                ? String.format(Locale.ROOT, "%.1f s", millis / 1000.0)
                : (millis / 60_000) + " min " + (millis / 1000 % 60) + " s";
    }
}
