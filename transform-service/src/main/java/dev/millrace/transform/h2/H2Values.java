package dev.millrace.transform.h2;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.util.JSR310Utils;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueDecfloat;
import org.h2.value.ValueInterval;
import org.jspecify.annotations.Nullable;

/** H2's values and types, as PostgreSQL spells them. */
final class H2Values {
    private static final Pattern QUOTED_IN_ARRAY = Pattern.compile("(?i)^(null)?\\z|[{},\"\\\\\\s]");

    private H2Values() {}

    static @Nullable String text(Value value) {
        return switch (value.getValueType()) {
            case Value.NULL -> null;
            case Value.BOOLEAN -> Boolean.toString(value.getBoolean());
            case Value.NUMERIC -> value.getBigDecimal().toPlainString();
            case Value.DECFLOAT ->
                ((ValueDecfloat) value).isFinite() ? value.getBigDecimal().toPlainString() : value.getString();
            case Value.DOUBLE -> floating(value.getDouble(), 15, digits -> digits.doubleValue() == value.getDouble());
            case Value.REAL -> floating(value.getFloat(), 6, digits -> digits.floatValue() == value.getFloat());
            case Value.TIMESTAMP_TZ ->
                JSR310Utils.instantToValue(JSR310Utils.valueToInstant(value, null))
                        .getString();
            case Value.BINARY, Value.VARBINARY, Value.BLOB ->
                "\\x" + HexFormat.of().formatHex(value.getBytesNoCopy());
            case Value.ARRAY ->
                Stream.of(((ValueArray) value).getList())
                        .map(H2Values::element)
                        .collect(Collectors.joining(",", "{", "}"));
            default -> value instanceof ValueInterval interval ? interval(interval) : value.getString();
        };
    }

    static String postgresType(TypeInfo type) {
        return switch (type.getValueType()) {
            case Value.BOOLEAN -> "boolean";
            case Value.TINYINT, Value.SMALLINT -> "smallint";
            case Value.INTEGER -> "integer";
            case Value.BIGINT -> "bigint";
            case Value.NUMERIC ->
                type.getPrecision() < H2Engine.UNBOUNDED_PRECISION
                        ? "numeric(%d,%d)".formatted(type.getPrecision(), type.getScale())
                        : "numeric";
            case Value.DECFLOAT -> "numeric";
            case Value.REAL -> "real";
            case Value.DOUBLE -> "double precision";
            case Value.DATE -> "date";
            case Value.TIME -> "time without time zone";
            case Value.TIME_TZ -> "time with time zone";
            case Value.TIMESTAMP -> "timestamp without time zone";
            case Value.TIMESTAMP_TZ -> "timestamp with time zone";
            case Value.UUID -> "uuid";
            case Value.JSON -> "json";
            case Value.BINARY, Value.VARBINARY, Value.BLOB -> "bytea";
            case Value.ARRAY -> {
                TypeInfo element = (TypeInfo) type.getExtTypeInfo();
                yield element.getValueType() == Value.ARRAY ? "text" : postgresType(element) + "[]";
            }
            default -> DataType.isIntervalType(type.getValueType()) ? "interval" : "text";
        };
    }

    /** The fewest digits that give the number back, with an exponent below 0.0001 and beyond {@code safeDigits}. */
    private static String floating(double number, int safeDigits, Predicate<BigDecimal> givesItBack) {
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        BigDecimal exact = new BigDecimal(number);
        BigDecimal shortest = IntStream.iterate(safeDigits, digits -> digits + 1)
                .mapToObj(digits -> exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)))
                .filter(givesItBack)
                .findFirst()
                .orElseThrow()
                .stripTrailingZeros();
        int exponent = shortest.precision() - shortest.scale() - 1;
        return exponent >= -4 && exponent < safeDigits
                ? shortest.toPlainString()
                : "%se%+03d".formatted(shortest.movePointLeft(exponent).toPlainString(), exponent);
    }

    private static String element(Value value) {
        String text = text(value);
        if (text == null) {
            return "NULL";
        }
        if (value.getValueType() == Value.BOOLEAN) {
            return text.substring(0, 1);
        }
        return value instanceof ValueArray || !QUOTED_IN_ARRAY.matcher(text).find()
                ? text
                : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static String interval(ValueInterval value) {
        List<String> parts = new ArrayList<>();
        Duration time = Duration.ZERO;
        if (value.getQualifier().isYearMonth()) {
            Period period = JSR310Utils.valueToPeriod(value).normalized();
            count(parts, period.getYears(), "year");
            count(parts, period.getMonths(), "mon");
        } else {
            time = JSR310Utils.valueToDuration(value);
            long days = value.getQualifier().hasDays() ? time.dividedBy(Duration.ofDays(1)) : 0;
            count(parts, days, "day");
            time = time.minusDays(days);
        }
        if (parts.isEmpty() || !time.isZero()) {
            Duration length = time.abs();
            String clock = "%02d:%02d:%02d.%09d"
                    .formatted(length.toHours(), length.toMinutesPart(), length.toSecondsPart(), length.toNanosPart());
            parts.add((time.isNegative() ? "-" : "") + clock.replaceFirst("\\.?0{0,9}$", ""));
        }
        return String.join(" ", parts);
    }

    private static void count(List<String> parts, long amount, String unit) {
        if (amount != 0) {
            parts.add(amount + " " + unit + (amount == 1 ? "" : "s"));
        }
    }
}
