package dev.millrace.sql;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.parameter.Value;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a user's SQL for an engine: placeholders become literals, and names become physical ones. */
final class Renderer {
    private static final Pattern ESCAPE_OR_PLACEHOLDER =
            Pattern.compile("\\\\.|" + Placeholders.PATTERN.pattern(), Pattern.DOTALL);

    private final String sql;
    private final SqlDialect dialect;
    private final List<Token> tokens;

    Renderer(String sql, SqlDialect dialect, List<Node> nodes) {
        this.sql = sql;
        this.dialect = dialect;
        this.tokens = Nodes.tokens(nodes);
    }

    Set<String> placeholders() {
        Set<String> names = new LinkedHashSet<>();
        tokens.forEach(token -> names.addAll(placeholdersIn(token)));
        return names;
    }

    Rendering withNamesAsWritten(Function<String, Value> values) {
        return render(index -> tokens.get(index).text(), values);
    }

    Rendering withPhysicalNames(Collection<String> inputNames, Function<String, Value> values) {
        return render(new Renaming(dialect, tokens, inputNames)::spell, values);
    }

    /** From the first token to the last, so that no comment can swallow what a caller appends. */
    private Rendering render(IntFunction<String> names, Function<String, Value> values) {
        StringBuilder text = new StringBuilder();
        NavigableMap<Integer, Integer> origins = new TreeMap<>();
        int copied = tokens.get(0).start();
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            text.append(sql, copied, token.start());
            origins.put(text.length(), token.start());
            text.append(token.name() == null ? bound(token, values) : names.apply(index));
            copied = token.end();
        }
        origins.put(text.length(), copied);
        if (Lexer.tokens(text.toString(), dialect).size() != tokens.size()) {
            throw new Failure(
                    SqlError.SQL_SYNTAX,
                    "A placeholder runs into the string or word beside it; put || or a space between them");
        }
        return new Rendering(text.toString(), origins);
    }

    private String bound(Token token, Function<String, Value> values) {
        List<String> names = placeholdersIn(token);
        if (names.isEmpty()) {
            return token.text();
        }
        if (names.stream().anyMatch(name -> values.apply(name).text() == null)) {
            return " NULL ";
        }
        if (token.kind() == Token.Kind.PLACEHOLDER) {
            return " " + literal(values.apply(names.get(0))) + " ";
        }
        UnaryOperator<String> texts =
                name -> Objects.requireNonNull(values.apply(name).text());
        if (token.kind() != Token.Kind.ESCAPE_STRING) {
            return dialect.literal(Placeholders.fill(token.content(), texts));
        }
        String quote = token.quote();
        return ESCAPE_OR_PLACEHOLDER
                .matcher(token.text())
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null
                                ? match.group()
                                : texts.apply(match.group(1))
                                        .replace("\\", "\\\\")
                                        .replace(quote, quote + quote)));
    }

    /** H2 refuses to compare a boolean with the text 'true', and MySQL reads that text as zero. */
    private String literal(Value value) {
        String text = Objects.requireNonNull(value.text());
        return value.isBoolean() && !dialect.lexesLikePostgres() ? text : dialect.literal(text);
    }

    private static List<String> placeholdersIn(Token token) {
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
}
