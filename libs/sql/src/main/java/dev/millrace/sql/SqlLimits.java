package dev.millrace.sql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** The bounds that keep the analysis of any SQL quick and within the stack. {@link Brackets} has the one on brackets. */
final class SqlLimits {
    private static final int CHARACTERS = 500_000;
    private static final int WORDS = 20_000;
    private static final int SET_OPERATORS = 1_000;
    private static final int CASE_DEPTH = 200;

    /** The body of a recursive query is traced twice, so each level doubles the work. */
    private static final int RECURSIVE_DEPTH = 4;

    private static final Set<String> SET_OPERATOR = Set.of("union", "intersect", "except");

    private final String sql;
    private final Deque<Integer> recursiveAt = new ArrayDeque<>();
    private int words;
    private int setOperators;
    private int cases;
    private int brackets;

    private SqlLimits(String sql) {
        this.sql = sql;
    }

    /** The text's tokens, or a failure at the place where it passes a limit. */
    static List<Token> tokens(String sql, SqlDialect dialect) {
        SqlLimits limits = new SqlLimits(sql);
        limits.require(sql.length(), CHARACTERS, "characters", CHARACTERS);
        List<Token> tokens = Lexer.tokens(sql, dialect);
        tokens.forEach(limits::count);
        return tokens;
    }

    private void count(Token token) {
        if (token.name() != null) {
            require(++words, WORDS, "names and keywords", token.start());
        }
        if (token.isAny(SET_OPERATOR)) {
            require(++setOperators, SET_OPERATORS, "of UNION, INTERSECT and EXCEPT", token.start());
        } else if (token.is("case")) {
            require(++cases, CASE_DEPTH, "levels of CASE", token.start());
        } else if (token.is("end")) {
            cases = Math.max(0, cases - 1);
        } else if (token.is("recursive")) {
            recursiveAt.push(brackets);
            require(recursiveAt.size(), RECURSIVE_DEPTH, "levels of WITH RECURSIVE", token.start());
        } else if (token.is("(")) {
            brackets++;
        } else if (token.is(")")) {
            brackets--;
            recursiveAt.removeIf(depth -> depth > brackets);
        }
    }

    private void require(int count, int limit, String what, int offset) {
        if (count > limit) {
            throw SqlError.SQL_TOO_LARGE.at(
                    sql,
                    offset,
                    "the SQL has more than %s %s; split it into steps, and keep long lists of values in a lookup table"
                            .formatted(limit, what));
        }
    }
}
