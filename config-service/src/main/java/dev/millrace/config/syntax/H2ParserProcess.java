package dev.millrace.config.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.sql.H2Settings;
import java.io.IOException;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.api.ErrorCode;
import org.h2.jdbc.JdbcException;

/**
 * Reads statements that create tables, then a query, and prepares the query as a user with no right but to read them.
 * For a syntax error it prints the offset and the reason. Only H2 is on its class path.
 */
public final class H2ParserProcess {
    static final String SEPARATOR = "\0";

    private static final String URL = "jdbc:h2:mem:syntax";
    private static final String MARK = "[*]";
    /** H2 quotes the statement in its message as it would a name, with Unicode escapes. */
    private static final Pattern ESCAPE = Pattern.compile("\"\"|\\\\\\\\|\\\\\\p{XDigit}{4}|\\\\(\\+)\\p{XDigit}{6}");

    private static final Pattern EXPECTED = Pattern.compile("\"; expected \"(.{1,30})\"$");

    private H2ParserProcess() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        String[] request = new String(System.in.readAllBytes(), UTF_8).split(SEPARATOR, 2);
        try (Connection owner = DriverManager.getConnection(URL + H2Settings.DATABASE);
                Statement setUp = owner.createStatement()) {
            setUp.execute(H2Settings.TIMESTAMPTZ
                    + "; CREATE USER reader PASSWORD ''; GRANT SELECT ON SCHEMA public TO reader");
            setUp.execute(request[0]);
            try (Connection reader = DriverManager.getConnection(URL + H2Settings.SESSION, "reader", "")) {
                System.out.writeBytes(complaint(reader, request[1]).getBytes(UTF_8));
                System.out.flush();
            }
        }
    }

    /** Any other error may come from the stand-in tables or values, so it is none of the query's. */
    private static String complaint(Connection reader, String sql) {
        try {
            reader.prepareStatement(sql).close();
            return "";
        } catch (SQLException e) {
            boolean syntax =
                    e.getErrorCode() == ErrorCode.SYNTAX_ERROR_1 || e.getErrorCode() == ErrorCode.SYNTAX_ERROR_2;
            return syntax ? explain(((JdbcException) e).getOriginalMessage()) : "";
        } catch (OutOfMemoryError | StackOverflowError overwhelmed) {
            return "";
        }
    }

    private static String explain(String message) {
        int start = message.indexOf('"') + 1;
        String before = message.substring(start, Math.max(start, message.indexOf(MARK)));
        int offset = ESCAPE.matcher(before)
                .replaceAll(escape -> escape.group(1) == null ? "_" : "__")
                .length();
        Matcher expected = EXPECTED.matcher(message);
        return offset + SEPARATOR + "syntax error" + (expected.find() ? ", where H2 expects " + expected.group(1) : "");
    }
}
