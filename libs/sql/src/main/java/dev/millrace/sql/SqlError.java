package dev.millrace.sql;

import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.failure.Fault;

public enum SqlError implements ErrorCode {
    NOT_A_SELECT,
    NOT_AN_EXPRESSION,
    SQL_SYNTAX,
    SQL_TOO_LARGE,
    DUPLICATE_COLUMN,
    TOP_LEVEL_LIMIT,
    COMPARED_AS_TEXT;

    @Override
    public Fault fault() {
        return Fault.USER;
    }

    /** A syntax error at an offset of the user's text. */
    public static Failure syntax(String sql, int offset, String problem) {
        return SQL_SYNTAX.at(sql, offset, problem);
    }

    public Failure at(String sql, int offset, String problem) {
        return new Failure(this, place(sql, offset) + ": " + problem);
    }

    static String place(String sql, int offset) {
        String[] lines = sql.substring(0, offset).split("\r\n|\r|\n", -1);
        String last = lines[lines.length - 1];
        return "Line %s, column %s".formatted(lines.length, last.codePointCount(0, last.length()) + 1);
    }
}
