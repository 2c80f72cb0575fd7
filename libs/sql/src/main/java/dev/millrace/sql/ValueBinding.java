package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.parameter.Value;
import dev.millrace.sql.duckdb.DuckNumbers;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts values in the place of placeholders, each as one literal.
 *
 * @param textColumns the columns that are known to hold text, in a set that ignores letter case
 * @param booleanColumns likewise
 */
record ValueBinding(
        SqlDialect dialect,
        List<Token> tokens,
        Set<String> textColumns,
        Set<String> booleanColumns,
        Function<String, Value> values) {
    private static final Pattern ESCAPE_OR_PLACEHOLDER =
            Pattern.compile("\\\\.|" + Placeholders.PATTERN.pattern(), Pattern.DOTALL);
    private static final Pattern QUOTED_FLAG = Pattern.compile("(?i) ?'(true|false)' ?");
    private static final Set<String> COMPARISONS = Set.of("=", "<", ">", "!");
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");
    private static final Set<String> TYPE_WORDS = Set.of("date", "timestamp", "zone");

    static List<String> placeholdersIn(Token token) {
        if (token.kind() == Token.Kind.ESCAPE_STRING) {
            return ESCAPE_OR_PLACEHOLDER
                    .matcher(token.text())
                    .results()
                    .map(match -> match.group(1))
                    .filter(Objects::nonNull)
                    .toList();
        }
        return token.isString() || token.kind() == Token.Kind.PLACEHOLDER
                ? Placeholders.names(token.text())
                : List.of();
    }

    /** The text for the token at the index. */
    String spell(int index) {
        String literal = bound(index);
        boolean isFlag = dialect == SqlDialect.H2
                && QUOTED_FLAG.matcher(literal).matches()
                && isComparedWith(booleanColumns, index);
        return isFlag ? literal.replace('\'', ' ') : literal;
    }

    /**
     * DuckDB does no sound arithmetic with a string, so there a parameter that is a number loses its quotes. Elsewhere only
     * DuckDB knows whether a number is meant, and the value is marked for {@link DuckNumbers}.
     *
     * @param literal what {@link #spell} gave
     */
    String asNumber(int index, String literal) {
        Matcher number = DuckNumbers.QUOTED.matcher(literal.strip());
        Node next = Nodes.at(tokens, index + 1);

        if (dialect != SqlDialect.DUCKDB
                || next.is("::")
                || placeholdersIn(tokens.get(index)).isEmpty()
                || !number.matches()) {
            return literal;
        }
        if (Nodes.at(tokens, index - 1).isAny(ARITHMETIC)
                || (next.isAny(ARITHMETIC) && !Nodes.at(tokens, index + 2).is(">"))) {
            return " (" + number.group(1) + ") ";
        }
        return DuckNumbers.hasFraction(number.group()) ? DuckNumbers.PARAMETER + number.group() + " " : literal;
    }

    private String bound(int index) {
        Token token = tokens.get(index);
        List<String> names = placeholdersIn(token);
        if (names.isEmpty()) {
            return token.text();
        }
        if (names.stream().anyMatch(name -> values.apply(name).text() == null)) {
            return " NULL ";
        }
        if (token.kind() == Token.Kind.PLACEHOLDER) {
            return " " + alone(names.get(0), index) + " ";
        }
        return token.kind() == Token.Kind.ESCAPE_STRING
                ? inEscapeString(token)
                : dialect.literal(Placeholders.fill(token.content(), this::text));
    }

    /**
     * PostgreSQL and DuckDB give a string whatever type its place needs. MySQL reads 'true' as zero; H2 compares no
     * string with a boolean, and reads no timestamp's text as a date.
     */
    private String alone(String name, int index) {
        String literal = dialect.literal(text(name));
        if (dialect.lexesLikePostgres()
                || isComparedWith(textColumns, index)
                || Nodes.at(tokens, index - 1).isAny(TYPE_WORDS)) {
            return literal;
        }
        return switch (values.apply(name).type()) {
            case TEXT -> literal;
            case BOOLEAN -> text(name);
            case TIMESTAMP -> dialect == SqlDialect.H2 ? "TIMESTAMP " + literal : literal;
        };
    }

    private boolean isComparedWith(Set<String> columns, int index) {
        int left = index - 1;
        while (Nodes.at(tokens, left).isAny(COMPARISONS)) {
            left--;
        }
        String column = Nodes.at(tokens, left).name();
        return left < index - 1 && column != null && columns.contains(column);
    }

    private String inEscapeString(Token token) {
        String quote = token.quote();
        return ESCAPE_OR_PLACEHOLDER
                .matcher(token.text())
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null
                                ? match.group()
                                : text(match.group(1)).replace("\\", "\\\\").replace(quote, quote + quote)));
    }

    private String text(String name) {
        return requireNonNull(values.apply(name).text());
    }
}
