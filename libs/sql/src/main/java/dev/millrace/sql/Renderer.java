package dev.millrace.sql;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Value;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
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
    private final List<Node> nodes;
    private final List<TableScan.Mention> mentions;

    Renderer(String sql, SqlDialect dialect, List<Node> nodes, List<TableScan.Mention> mentions) {
        this.sql = sql;
        this.dialect = dialect;
        this.tokens = Nodes.tokens(nodes);
        this.nodes = nodes;
        this.mentions = mentions;
    }

    Set<String> placeholders() {
        Set<String> names = new LinkedHashSet<>();
        tokens.forEach(token -> names.addAll(ValueBinding.placeholdersIn(token)));
        return names;
    }

    Rendering withNamesAsWritten(Function<String, Value> values) {
        return render(index -> tokens.get(index).text(), KnownColumns.NONE, values);
    }

    Rendering withPhysicalNames(Collection<String> inputNames, KnownColumns columns, Function<String, Value> values) {
        return render(new Renaming(dialect, tokens, inputNames)::spell, columns, values);
    }

    /** From the first token to the last, so that no comment can swallow what a caller appends. */
    private Rendering render(IntFunction<String> names, KnownColumns columns, Function<String, Value> given) {
        ValueBinding values = new ValueBinding(dialect, tokens, columns.texts(), columns.booleans(), given);

        Respellings respellings = new Respellings();
        JobNames.respell(nodes, mentions, dialect, respellings);
        new TypeNames(sql, dialect, respellings).respell(nodes);
        StringBuilder text = new StringBuilder();
        NavigableMap<Integer, Integer> origins = new TreeMap<>();
        int copied = tokens.get(0).start();
        int written = 0;
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            String plain = token.name() == null ? values.spell(index) : names.apply(index);
            String spelling = respellings.spell(token, values.asNumber(index, plain));
            text.append(sql, copied, token.start());
            origins.put(text.length(), token.start());
            text.append(spelling);
            copied = token.end();
            written += token.kind() == Token.Kind.PLACEHOLDER || !spelling.equals(plain)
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
