package dev.millrace.sql;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Writes a user's SQL for an engine: placeholders become literals, and names become physical ones. */
final class Renderer {
    private final String sql;
    private final SqlDialect dialect;
    private final List<Token> tokens;
    private final Map<Token, String> spellings;

    /** @param spellings what to write in the place of certain tokens */
    Renderer(String sql, SqlDialect dialect, List<Node> nodes, Map<Token, String> spellings) {
        this.sql = sql;
        this.dialect = dialect;
        this.tokens = Nodes.tokens(nodes);
        this.spellings = new HashMap<>(spellings);
        if (dialect == SqlDialect.DUCKDB) {
            this.spellings.putAll(DuckTypeNames.widened(nodes));
        }
    }

    Set<String> placeholders() {
        Set<String> names = new LinkedHashSet<>();
        tokens.forEach(token -> names.addAll(ValueBinding.placeholdersIn(token)));
        return names;
    }

    Rendering withNamesAsWritten(Function<String, Value> values) {
        return render(index -> tokens.get(index).text(), new ValueBinding(dialect, tokens, List.of(), values));
    }

    /** @param textColumns the columns that are known to hold text */
    Rendering withPhysicalNames(
            Collection<String> inputNames, Collection<String> textColumns, Function<String, Value> values) {
        return render(
                new Renaming(dialect, tokens, inputNames)::spell,
                new ValueBinding(dialect, tokens, textColumns, values));
    }

    /** From the first token to the last, so that no comment can swallow what a caller appends. */
    private Rendering render(IntFunction<String> names, ValueBinding values) {
        StringBuilder text = new StringBuilder();
        NavigableMap<Integer, Integer> origins = new TreeMap<>();
        int copied = tokens.get(0).start();
        int written = 0;
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            String spelling =
                    spellings.getOrDefault(token, token.name() == null ? values.spell(index) : names.apply(index));
            text.append(sql, copied, token.start());
            origins.put(text.length(), token.start());
            text.append(spelling);
            copied = token.end();
            written += token.kind() == Token.Kind.PLACEHOLDER || spellings.containsKey(token)
                    ? Lexer.tokens(spelling, dialect).size()
                    : 1;
        }
        origins.put(text.length(), copied);
        if (Lexer.tokens(text.toString(), dialect).size() != written) {
            throw new Failure(
                    SqlError.SQL_SYNTAX,
                    "A placeholder runs into the string or word beside it; put || or a space between them");
        }
        return new Rendering(text.toString(), origins);
    }
}
