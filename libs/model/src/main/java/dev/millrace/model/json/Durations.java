package dev.millrace.model.json;

import static dev.millrace.model.json.Fields.invalid;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people write them: {@code 30s}, {@code 15m}, {@code 2h}, {@code 30d}, {@code 30 days} or ISO 8601. */
public final class Durations {
    private static final Pattern SHORT = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d|seconds?|minutes?|hours?|days?)");
    private static final List<Unit> UNITS = List.of(
            new Unit("d", ChronoUnit.DAYS),
            new Unit("h", ChronoUnit.HOURS),
            new Unit("m", ChronoUnit.MINUTES),
            new Unit("s", ChronoUnit.SECONDS),
            new Unit("ms", ChronoUnit.MILLIS));

    private record Unit(String symbol, ChronoUnit unit) {}

    private Durations() {}

    public static Duration parse(String text) {
        Matcher match = SHORT.matcher(text);
        if (match.matches()) {
            String symbol = match.group(2).equals("ms") ? "ms" : match.group(2).substring(0, 1);
            Unit unit = UNITS.stream()
                    .filter(each -> each.symbol().equals(symbol))
                    .findFirst()
                    .orElseThrow();
            return Duration.of(Long.parseLong(match.group(1)), unit.unit());
        }
        try {
            return Duration.parse(text);
        } catch (DateTimeParseException e) {
            throw invalid(
                    "",
                    "INVALID_VALUE",
                    "'%s' is not a length of time; write it as 30s, 15m, 2h or 30d".formatted(text));
        }
    }

    public static String format(Duration duration) {
        for (Unit each : UNITS) {
            long count = duration.dividedBy(each.unit().getDuration());
            if (count >= 0 && Duration.of(count, each.unit()).equals(duration)) {
                return count + each.symbol();
            }
        }
        return duration.toString();
    }
}
