package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Spells the names of a query as its engine knows them. It leaves alone the words that the engine folds in the same
 * way, since they may be keywords, and the quoted names that are no input's, since they may be the engine's own.
 */
final class Renaming {
    /** Likely column names that some engine reserves. Unquoted, {@code user} would even give the login's name. */
    private static final Set<String> RESERVED = words("""
            at check column default desc end full group groups interval lambda left order over partition primary qualify
            range references regexp right row show to top user""");

    private static final Set<String> BEFORE_VALUE =
            words(", ( = < > + - / | select distinct where having and or not by on when then else");
    private static final Set<String> AFTER_VALUE = words("""
            , ) = < > ! | * / :: from as is in like and or then else end when asc desc where group order having limit union""");

    private final SqlDialect dialect;
    private final List<Token> tokens;
    private final Set<String> inputs;

    Renaming(SqlDialect dialect, List<Token> tokens, Collection<String> inputNames) {
        this.dialect = dialect;
        this.tokens = tokens;
        this.inputs = inputNames.stream().map(PhysicalNames::fold).collect(Collectors.toSet());
    }

    /** The text for the word or the quoted name at the index. */
    String spell(int index) {
        Token token = tokens.get(index);
        String name = requireNonNull(token.name());
        boolean foldsAlike =
                token.kind() != Token.Kind.QUOTED_NAME && name.chars().allMatch(letter -> letter < 128);
        boolean isInput = inputs.contains(PhysicalNames.fold(name))
                && !Nodes.at(tokens, index - 1).is("collate");
        boolean rewrite = PhysicalNames.isTooLong(name) || (isInput && (!foldsAlike || isReservedColumn(index)));
        return rewrite ? dialect.identifier(PhysicalNames.of(name)) : token.text();
    }

    /** Whether a reserved word stands where only a value can. */
    private boolean isReservedColumn(int index) {
        Node previous = Nodes.at(tokens, index - 1);
        boolean endsValue = index == tokens.size() - 1 || tokens.get(index + 1).isAny(AFTER_VALUE);
        return RESERVED.contains(Nodes.foldedName(tokens.get(index)))
                && (previous.is(".") || (previous.isAny(BEFORE_VALUE) && endsValue));
    }

    private static Set<String> words(String list) {
        return Set.of(list.split("\\s+"));
    }
}
