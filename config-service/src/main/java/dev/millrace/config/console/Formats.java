package dev.millrace.config.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.millrace.config.console.form.Form;
import dev.millrace.config.console.form.Wording;
import dev.millrace.model.job.Job;
import dev.millrace.model.json.Fields;
import io.quarkus.qute.TemplateExtension;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** How templates spell values, as in {@code job.createdAt.ago}. */
@TemplateExtension
public final class Formats {
    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB");

    private Formats() {}

    /** One segment of a path, or one value of a query. */
    public static String url(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** As in a definition: {@code dataModel}. */
    public static String spelled(Enum<?> value) {
        return Fields.spelling(value);
    }

    /** As a label: {@code Data model}. */
    public static String caption(Enum<?> value) {
        return value.name().charAt(0)
                + value.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public static String utc(Instant instant) {
        return UTC.format(instant);
    }

    public static String ago(Instant instant) {
        Duration age = Duration.between(instant, Instant.now());
        Duration span = age.abs();
        if (span.toMinutes() == 0) {
            return age.isNegative() ? "in under a minute" : "just now";
        }
        String text = span.toHours() == 0
                ? span.toMinutes() + " min"
                : span.toDays() < 2 ? span.toHours() + " h" : span.toDays() + " days";
        return age.isNegative() ? "in " + text : text + " ago";
    }

    public static String brief(Duration duration) {
        if (duration.toSeconds() == 0) {
            return duration.toMillis() + " ms";
        }
        if (duration.toMinutes() == 0) {
            return "%s.%s s".formatted(duration.toSeconds(), duration.toMillisPart() / 100);
        }
        return duration.toHours() == 0
                ? "%s min %s s".formatted(duration.toMinutes(), duration.toSecondsPart())
                : "%s h %s min".formatted(duration.toHours(), duration.toMinutesPart());
    }

    public static String grouped(Number number) {
        return String.format(Locale.ROOT, "%,d", number.longValue());
    }

    /** With a noun whose plural ends in s: {@code 1 row}, {@code 1,200 rows}. */
    public static String counted(Number number, String noun) {
        return grouped(number) + " " + noun + (number.longValue() == 1 ? "" : "s");
    }

    public static String asBytes(Number bytes) {
        double amount = bytes.doubleValue();
        int unit = 0;
        while (amount >= 1000 && unit < UNITS.size() - 1) {
            amount /= 1000;
            unit++;
        }
        return String.format(Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", amount, UNITS.get(unit));
    }

    /** From the start to the end, or to now. */
    public static String took(Job job) {
        return job.startedAt() == null
                ? "–"
                : brief(Duration.between(job.startedAt(), requireNonNullElse(job.finishedAt(), Instant.now())));
    }

    /** A tabular step without a name of its own goes by its type, which reads as in the form: {@code Map headers}. */
    public static String asStep(String name, String type) {
        return name.equals(type) ? Form.variantLabel(type) : name;
    }

    /** With the forms' labels in place of YAML keys. */
    public static String worded(String message) {
        return Wording.of(message);
    }

    public static String commas(Collection<?> items) {
        return items.stream().map(String::valueOf).collect(joining(", "));
    }
}
