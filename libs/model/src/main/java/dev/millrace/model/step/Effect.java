package dev.millrace.model.step;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.parameter.Placeholders;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a step does with its input's columns and rows. Columns are named in lower case, and a parameter as
 * <code>{{name}}</code>.
 *
 * @param tests the conditions that choose rows
 * @param sets each column that it fills, with the columns and parameters that the values come from
 * @param renames those of them that are just another column under a new name, with the old one
 * @param drops whether it is sure to leave a column out
 * @param total null if each row of the result comes from one row alone
 */
public record Effect(
        List<Test> tests,
        Map<String, Set<String>> sets,
        Map<String, String> renames,
        Predicate<String> drops,
        @Nullable Total total) {
    /** Stands for a column whose name shows only in a job, such as one that is given by its index. */
    public static final String ANY = "*";

    public static final Effect NONE = new Effect(List.of(), Map.of(), Map.of(), column -> false, null);

    /**
     * A result that depends on which other rows are there.
     *
     * @param againstTable whether the other rows are those of a stored table, which it has in full
     * @param per if it keeps one row for each value of some columns, those columns
     */
    public record Total(boolean againstTable, Set<String> per) {
        public static final Total PLAIN = new Total(false, Set.of());
        public static final Total AGAINST_TABLE = new Total(true, Set.of());
    }

    /**
     * @param names the columns and parameters that it reads
     */
    public record Test(Set<String> names, Kind kind) {
        public enum Kind {
            /** Of one column and one parameter: a row in which those are equal is sure to pass. */
            EQUALITY,
            /** It passes no delete, or nothing else. */
            SORTS_OUT_DELETES,
            OTHER
        }
    }

    public Set<String> tested() {
        return tests.stream().flatMap(test -> test.names().stream()).collect(toSet());
    }

    /** All the columns and parameters that it tests or takes values from. */
    public Set<String> read() {
        return Stream.concat(tested().stream(), sets.values().stream().flatMap(Set::stream))
                .collect(toSet());
    }

    public Effect testing(Set<String> read) {
        return testing(new Test(read, Test.Kind.OTHER));
    }

    public Effect testing(Test test) {
        return new Effect(Stream.concat(tests.stream(), Stream.of(test)).toList(), sets, renames, drops, total);
    }

    public Effect setting(String column, Set<String> from) {
        Map<String, Set<String>> more = new HashMap<>(sets);
        more.merge(
                Placeholders.names(column).isEmpty() ? fold(column) : ANY,
                from,
                (one, other) -> Stream.concat(one.stream(), other.stream()).collect(toSet()));
        return new Effect(tests, more, renames, drops, total);
    }

    public Effect renaming(String from, String to) {
        Map<String, String> more = new HashMap<>(renames);
        more.put(fold(to), from);
        return new Effect(tests, setting(to, Set.of(from)).sets, more, drops, total);
    }

    public Effect dropping(Predicate<String> columns) {
        return new Effect(tests, sets, renames, columns, total);
    }

    public Effect with(Total made) {
        return new Effect(tests, sets, renames, drops, made);
    }

    public static Set<String> columns(List<ColumnRef> columns) {
        return columns.stream()
                .map(column -> column instanceof ColumnRef.Named named ? fold(named.name()) : ANY)
                .collect(toSet());
    }

    /** The columns, and the parameters that stand in the texts. */
    public static Set<String> reads(List<ColumnRef> columns, List<String> texts) {
        return Stream.concat(
                        columns(columns).stream(),
                        texts.stream()
                                .flatMap(text -> Placeholders.names(text).stream())
                                .map(Effect::parameter))
                .collect(toSet());
    }

    /** The columns that a choice of these is sure to leave out. */
    public static Predicate<String> allBut(List<ColumnRef> chosen) {
        Set<String> names = columns(chosen);
        return column -> !names.contains(column) && !names.contains(ANY);
    }

    public static String parameter(String name) {
        return "{{" + name + "}}";
    }

    public static boolean isParameter(String name) {
        return name.startsWith("{{");
    }

    public static String fold(String column) {
        return column.toLowerCase(Locale.ROOT);
    }
}
