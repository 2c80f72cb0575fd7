package dev.millrace.benchmarks;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.cli.report.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The table that a benchmark run prints. */
final class Scorecard {
    private final TextTable table = new TextTable("WORKLOAD", "WHAT", "WALL", "CPU", "PEAK", "RESULT", "TARGET", "");
    private final List<String> failures = new ArrayList<>();
    private String workload = "";

    void begin(String name) {
        workload = name;
    }

    /** A time with no target of its own. */
    void time(String what, Timing timing) {
        row(what, timing, "", "", "");
    }

    /** A peer's time, and how many times as fast Millrace is. */
    void peer(String peer, Timing theirs, Timing ours) {
        row(peer, theirs, speedUp(theirs, ours), "", "");
    }

    /** The same, where Millrace is to be at least {@code target} times as fast. */
    void peer(String peer, Timing theirs, Timing ours, double target) {
        row(
                peer,
                theirs,
                speedUp(theirs, ours),
                ">= " + number(target) + " x",
                verdict(theirs.seconds() / ours.seconds() >= target));
    }

    void figure(String what, double value, String unit) {
        table.add(workload, what, "", "", "", number(value) + " " + unit);
    }

    void atLeast(String what, double value, double target, String unit) {
        table.add(
                workload,
                what,
                "",
                "",
                "",
                number(value) + " " + unit,
                ">= " + number(target) + " " + unit,
                verdict(value >= target));
    }

    void atMost(String what, double value, double target, String unit) {
        table.add(
                workload,
                what,
                "",
                "",
                "",
                number(value) + " " + unit,
                "<= " + number(target) + " " + unit,
                verdict(value <= target));
    }

    void skipped(String what, String why) {
        table.add(workload, what, "", "", "", "", "", "not run: " + why);
    }

    void fail(Exception cause) {
        table.add(workload, "", "", "", "", "", "", "FAILED");
        failures.add("%s failed: %s".formatted(workload, requireNonNullElse(cause.getMessage(), cause)));
    }

    boolean hasFailures() {
        return !failures.isEmpty();
    }

    @Override
    public String toString() {
        return table + "\n\nBeside a peer, RESULT is its time divided by Millrace's.\n" + String.join("\n", failures);
    }

    private void row(String what, Timing timing, String result, String target, String verdict) {
        table.add(
                workload,
                what,
                String.format(Locale.ROOT, "%.3f s", timing.seconds()),
                String.format(Locale.ROOT, "%.2f s", timing.cpu().toMillis() / 1e3),
                timing.peakBytes() == 0 ? "" : timing.peakBytes() / 1_000_000 + " MB",
                result,
                target,
                verdict);
    }

    private static String speedUp(Timing theirs, Timing ours) {
        return number(theirs.seconds() / ours.seconds()) + " x";
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : "%.2f", value);
    }

    private static String verdict(boolean met) {
        return met ? "met" : "MISSED";
    }
}
