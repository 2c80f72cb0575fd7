package dev.millrace.model.parameter;

import static dev.millrace.model.json.Fields.invalid;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.millrace.model.json.Fields;
import dev.millrace.model.parameter.CustomDate.Calendar;
import dev.millrace.model.parameter.CustomDate.Period;
import dev.millrace.model.parameter.CustomDate.Range;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A relative date with a name, such as {@code yesterday} or {@code endOfLastFiscalQuarter}. */
public record DatePreset(@JsonValue String name) implements RelativeDate {
    private static final List<String> DAYS = List.of("Yesterday", "Today", "Tomorrow");
    private static final List<String> SHIFTS = List.of("Last", "This", "Next");
    private static final List<String> ORDINALS = List.of("First", "Second", "Third", "Fourth");
    private static final Map<String, List<CustomDate>> MOVES = moves();

    public DatePreset {
        if (!exists(name)) {
            throw invalid("", "INVALID_VALUE", """
                    '%s' is no preset; use now, today, yesterday, tomorrow, or a name like startOfLastMonth, \
                    endOfThisFiscalYear or startOfFirstQuarter""".formatted(name));
        }
    }

    public static List<String> names() {
        return MOVES.keySet().stream().sorted().toList();
    }

    static boolean exists(String name) {
        return MOVES.containsKey(name);
    }

    @Override
    public String text(ZonedDateTime now, int fiscalYearStart) {
        return Moments.spell(moment(now, fiscalYearStart));
    }

    ZonedDateTime moment(ZonedDateTime now, int fiscalYearStart) {
        ZonedDateTime moment = now;
        for (CustomDate move : requireNonNull(MOVES.get(name))) {
            moment = move.moment(moment, fiscalYearStart);
        }
        return moment;
    }

    private static Map<String, List<CustomDate>> moves() {
        Map<String, List<CustomDate>> moves = new HashMap<>();
        moves.put("now", List.of());
        for (int i = 0; i < DAYS.size(); i++) {
            moves.put(
                    DAYS.get(i).toLowerCase(Locale.ROOT),
                    List.of(move(Period.DAY, i - 1, Range.START, Calendar.DEFAULT)));
        }
        addEdges(moves, "startOf", Range.START);
        addEdges(moves, "endOf", Range.END);
        return Map.copyOf(moves);
    }

    private static void addEdges(Map<String, List<CustomDate>> moves, String edge, Range range) {
        for (int i = 0; i < DAYS.size(); i++) {
            moves.put(edge + DAYS.get(i), List.of(move(Period.DAY, i - 1, range, Calendar.DEFAULT)));
        }
        for (Calendar calendar : Calendar.values()) {
            String fiscal = calendar == Calendar.FISCAL ? "Fiscal" : "";
            for (Period period : calendar.periods()) {
                String unit = period.name().charAt(0) + Fields.spelling(period).substring(1);
                for (int i = 0; i < SHIFTS.size(); i++) {
                    moves.put(edge + SHIFTS.get(i) + fiscal + unit, List.of(move(period, i - 1, range, calendar)));
                }
            }
            for (int i = 0; i < ORDINALS.size(); i++) {
                moves.put(
                        edge + ORDINALS.get(i) + fiscal + "Quarter",
                        List.of(move(Period.YEAR, 0, Range.START, calendar), move(Period.QUARTER, i, range, calendar)));
            }
        }
    }

    private static CustomDate move(Period period, int offset, Range range, Calendar calendar) {
        return new CustomDate(period, offset, range, calendar, null, null, null);
    }
}
