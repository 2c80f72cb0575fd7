package dev.millrace.sql;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Round, square or curly brackets and the nodes between them. */
public record Group(Token open, List<Node> nodes, Token close) implements Node {
    public Group {
        nodes = List.copyOf(nodes);
    }

    @Override
    public int start() {
        return open.start();
    }

    @Override
    public int end() {
        return close.end();
    }

    @Override
    public boolean is(String keywordOrSymbol) {
        return false;
    }

    @Override
    public boolean isAny(Set<String> keywordsOrSymbols) {
        return false;
    }

    @Override
    public @Nullable String name() {
        return null;
    }
}
