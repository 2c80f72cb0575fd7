package dev.millrace.sql.rule;

import dev.millrace.sql.Expression;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code column = expression}, in DuckDB's SQL.
 *
 * @param value the expression, where a column called {@link Lookup#result()} stands for each lookup
 * @param lookups a lookup comes after those in its keys
 */
public record Rule(String column, Expression value, List<Lookup> lookups) {
    /** Fails with the mistake's position in the text. DuckDB's own parser judges the rest of the syntax. */
    public static Rule parse(String text) {
        return new RuleParser(text).rule();
    }

    public List<String> tables() {
        return lookups.stream().map(Lookup::table).distinct().toList();
    }

    /** The lookups' keys, and then the value. Their offsets are those of the rule's text. */
    public List<Expression> expressions() {
        Stream<Expression> keys =
                lookups.stream().flatMap(lookup -> lookup.keys().stream()).map(Lookup.Key::value);
        return Stream.concat(keys, Stream.of(value)).toList();
    }
}
