package dev.millrace.sql;

import dev.millrace.model.parameter.Parameters;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Adds the way out to an engine's reason, for the mistakes that people make most and engines explain worst.
 *
 * @param nodes the SQL as its author wrote it
 * @param textColumns the columns that are known to hold text
 */
public record Advice(List<Node> nodes, Collection<String> textColumns, Parameters parameters) {
    private static final Set<String> COMPARISONS = Set.of("=", "<", ">", "!");
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");
    private static final Set<String> NUMBER_FUNCTIONS = Set.of("sum", "avg", "round", "abs");
    private static final Set<String> BEFORE_TEXT = Set.of("=", "<", ">", "like", "ilike", "then", "else");

    private static final Pattern ABOUT_TYPES =
            Pattern.compile("(?i)\\btext\\b|varchar|character varying|data type|conversion");

    /** What to append to the reason: a line of its own, or nothing. It repeats no parameter's value. */
    public String on(String reason) {
        return refusedParameter(reason)
                .or(() -> textInDoubleQuotes(reason))
                .or(() -> ABOUT_TYPES.matcher(reason).find() ? textAsNumber() : Optional.empty())
                .map(advice -> "\n" + advice)
                .orElse("");
    }

    private Optional<String> refusedParameter(String reason) {
        for (Token token : Nodes.tokens(nodes)) {
            for (String name : ValueBinding.placeholdersIn(token)) {
                String value = parameters.value(name).text();
                if (value != null && (quotes(reason, value) || isNoNumberToH2(reason, value))) {
                    return Optional.of(
                            "The value of the parameter '%s' does not fit its place; correct it, and write a number as -1234.5"
                                    .formatted(name));
                }
            }
        }
        return Optional.empty();
    }

    /** In a comparison, H2 names the types and not the value. */
    private static boolean isNoNumberToH2(String reason, String value) {
        return reason.contains("CHARACTER VARYING to DECFLOAT") && value.matches("-?[\\d.]+,[\\d.,]+");
    }

    private Optional<String> textInDoubleQuotes(String reason) {
        List<Token> tokens = Nodes.tokens(nodes);
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            boolean inPlaceOfText = Nodes.at(tokens, at - 1).isAny(BEFORE_TEXT)
                    || Nodes.at(tokens, at - 2).is("in");
            if (token.kind() == Token.Kind.QUOTED_NAME
                    && inPlaceOfText
                    && !isText(token)
                    && quotes(reason, token.content())) {
                return Optional.of("Double quotes name a column; if %s is text, put it in single quotes: %s"
                        .formatted(token.text(), SqlDialect.H2.literal(token.content())));
            }
        }
        return Optional.empty();
    }

    private Optional<String> textAsNumber() {
        List<Token> tokens = Nodes.tokens(nodes);
        return IntStream.range(0, tokens.size())
                .filter(at ->
                        isText(tokens.get(at)) && !isAlias(tokens, tokens.get(at)) && isCalculatedWith(tokens, at))
                .mapToObj(at -> """
                        The column %1$s is text; to use it as a number, read job.x in place of x__csv, give a file's \
                        extract 'types', or write CAST(%1$s AS DECIMAL(18,2))""".formatted(tokens.get(at).text()))
                .findFirst();
    }

    private boolean isText(Token token) {
        return textColumns.stream().anyMatch(column -> column.equalsIgnoreCase(token.name()));
    }

    /** The name may then stand for a value that has been cast. */
    private static boolean isAlias(List<Token> tokens, Token name) {
        return IntStream.range(1, tokens.size())
                .anyMatch(at -> tokens.get(at - 1).is("as")
                        && Nodes.foldedName(tokens.get(at)).equals(Nodes.foldedName(name)));
    }

    private static boolean isCalculatedWith(List<Token> tokens, int column) {
        int start = Nodes.at(tokens, column - 1).is(".") ? column - 2 : column;
        Node before = Nodes.at(tokens, start - 1);
        Node after = Nodes.at(tokens, column + 1);
        if (after.is("::") || after.is("(") || after.is(".")) {
            return false;
        }
        boolean argument = before.is("(")
                && Nodes.at(tokens, start - 2).isAny(NUMBER_FUNCTIONS)
                && (after.is(")") || after.is(","));
        return argument
                || before.isAny(ARITHMETIC)
                || after.isAny(ARITHMETIC)
                || comparesWithNumber(tokens, start - 1, -1)
                || comparesWithNumber(tokens, column + 1, 1);
    }

    /** Whether an operator stands at {@code from}, and beyond it a number. */
    private static boolean comparesWithNumber(List<Token> tokens, int from, int direction) {
        int at = from;
        while (Nodes.at(tokens, at).isAny(COMPARISONS)
                || Nodes.at(tokens, at).is("between")
                || Nodes.at(tokens, at).is("-")) {
            at += direction;
        }
        return at != from && Nodes.at(tokens, at) instanceof Token operand && operand.kind() == Token.Kind.NUMBER;
    }

    private static boolean quotes(String reason, String text) {
        return reason.contains('"' + text + '"') || reason.contains("'" + text + "'");
    }
}
