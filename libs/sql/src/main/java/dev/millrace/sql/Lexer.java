package dev.millrace.sql;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Placeholders;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into tokens where the dialect's own scanner would. Spaces and comments are dropped. */
final class Lexer {
    private static final Pattern NUMBER =
            Pattern.compile("(?:\\d[\\d_]*+(?:\\.[\\d_]*+)?|\\.\\d[\\d_]*+)(?:[eE][-+]?\\d[\\d_]*+)?");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?!\\d)[\\w\\P{ASCII}]*+\\$");
    /** PostgreSQL joins strings that a line break separates, and the second escapes as the first does. */
    private static final Pattern CONTINUATION =
            Pattern.compile("[ \\t\\f\\x0B]*+(?:--[^\\r\\n]*+)?[\\r\\n](?:\\s++|--[^\\r\\n]*+)*+'");

    private final String sql;
    private final SqlDialect dialect;
    private final List<Token> tokens = new ArrayList<>();
    private int position;

    private Lexer(String sql, SqlDialect dialect) {
        this.sql = sql;
        this.dialect = dialect;
    }

    static List<Token> tokens(String sql, SqlDialect dialect) {
        if (sql.indexOf('\0') >= 0) {
            throw SqlError.syntax(sql, sql.indexOf('\0'), "a NUL character is not allowed; remove it");
        }
        Lexer lexer = new Lexer(sql, dialect);
        while (lexer.position < sql.length()) {
            lexer.advance();
        }
        return lexer.tokens;
    }

    private void advance() {
        int start = position;
        if (isSpace(peek(0))) {
            position++;
        } else if (atLineComment()) {
            skipLine();
        } else if (at("/*")) {
            skipBlockComment();
        } else {
            Token.Kind kind = readToken();
            tokens.add(new Token(kind, sql.substring(start, position), start));
        }
    }

    private Token.Kind readToken() {
        char first = peek(0);
        if (dialect == SqlDialect.MYSQL && (first == '\'' || first == '"')) {
            return readQuoted(0, Token.Kind.ESCAPE_STRING);
        }
        if (dialect.lexesLikePostgres() && (at("E'") || at("e'"))) {
            return readQuoted(1, Token.Kind.ESCAPE_STRING);
        }
        if (first == '\'') {
            return readQuoted(0, Token.Kind.STRING);
        }
        if (first == '"' || (first == '`' && !dialect.lexesLikePostgres())) {
            return readQuoted(0, Token.Kind.QUOTED_NAME);
        }
        if (first == '$' && readDollarQuoted()) {
            return Token.Kind.DOLLAR_STRING;
        }
        if (first == '{' && read(Placeholders.PATTERN)) {
            return Token.Kind.PLACEHOLDER;
        }
        if (startsWord(first)) {
            return readWord();
        }
        if (read(NUMBER)) {
            return Token.Kind.NUMBER;
        }
        position += at("::") ? 2 : 1;
        return Token.Kind.SYMBOL;
    }

    private Token.Kind readWord() {
        while (startsWord(peek(0)) || Character.isDigit(peek(0)) || peek(0) == '$') {
            position++;
        }
        Token previous = tokens.isEmpty() ? Token.NOTHING : tokens.get(tokens.size() - 1);
        return previous.is(".") || previous.is("as") ? Token.Kind.LABEL : Token.Kind.WORD;
    }

    private Token.Kind readQuoted(int prefixLength, Token.Kind kind) {
        int start = position;
        char quote = peek(prefixLength);
        boolean escapes = kind == Token.Kind.ESCAPE_STRING;
        position += prefixLength + 1;
        while (position < sql.length()) {
            char next = sql.charAt(position++);
            if ((escapes && next == '\\') || (next == quote && peek(0) == quote)) {
                position++;
            } else if (next == quote && !(escapes && dialect.lexesLikePostgres() && read(CONTINUATION))) {
                return kind;
            }
        }
        throw unclosed(start, kind == Token.Kind.QUOTED_NAME ? "name" : "string", String.valueOf(quote));
    }

    private boolean readDollarQuoted() {
        int start = position;
        boolean allowed = dialect.lexesLikePostgres() || (dialect == SqlDialect.H2 && at("$$"));
        if (!allowed || !read(DOLLAR_TAG)) {
            return false;
        }
        String tag = sql.substring(start, position);
        int end = sql.indexOf(tag, position);
        if (end < 0) {
            throw unclosed(start, "string", tag);
        }
        position = end + tag.length();
        return true;
    }

    private boolean atLineComment() {
        return switch (dialect) {
            case POSTGRES, DUCKDB -> at("--");
            case H2 -> at("--") || at("//");
            case MYSQL -> at("#") || (at("--") && peek(2) <= ' ');
        };
    }

    private void skipLine() {
        while (position < sql.length() && peek(0) != '\n' && (peek(0) != '\r' || dialect == SqlDialect.MYSQL)) {
            position++;
        }
    }

    private void skipBlockComment() {
        int start = position;
        if (dialect == SqlDialect.MYSQL && (at("/*!") || at("/*M!"))) {
            throw SqlError.syntax(sql, start, "MySQL would run this comment as SQL; write its content plainly");
        }
        int depth = 0;
        do {
            if (position >= sql.length()) {
                throw unclosed(start, "comment", "*/");
            }
            if (at("/*") && (depth == 0 || dialect != SqlDialect.MYSQL)) {
                depth++;
                position += 2;
            } else if (at("*/")) {
                depth--;
                position += 2;
            } else {
                position++;
            }
        } while (depth > 0);
    }

    /** To PostgreSQL and MySQL, a no-break space is a letter like any other character outside ASCII. */
    private boolean isSpace(char character) {
        boolean unicodeSpaces = dialect == SqlDialect.H2 || dialect == SqlDialect.DUCKDB;
        return character <= ' ' || (unicodeSpaces && Character.isSpaceChar(character));
    }

    private boolean startsWord(char character) {
        return Character.isLetter(character) || character == '_' || (character > 127 && !isSpace(character));
    }

    private boolean read(Pattern pattern) {
        Matcher matcher = pattern.matcher(sql).region(position, sql.length());
        boolean found = matcher.lookingAt();
        if (found) {
            position = matcher.end();
        }
        return found;
    }

    private boolean at(String text) {
        return sql.startsWith(text, position);
    }

    private char peek(int ahead) {
        return position + ahead < sql.length() ? sql.charAt(position + ahead) : '\0';
    }

    private Failure unclosed(int start, String what, String ending) {
        return SqlError.syntax(sql, start, "this %s never ends; close it with %s".formatted(what, ending));
    }
}
