package dev.millrace.model.connection;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.json.Fields;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rule for what follows the URL of an HTTP connection: a path, a query, or both. */
public final class HttpPath {
    private static final String SEPARATOR = "/|%2f|%5c";

    /** Servers differ in what they decode before they resolve dots, so every spelling of a step up is refused. */
    private static final Pattern FORBIDDEN = Pattern.compile(
            "^(//|[a-z][a-z0-9+.-]*://)|^[^?]*((^|" + SEPARATOR + ")(\\.|%2e){2}($|[?#;]|" + SEPARATOR
                    + ")|\\\\)|\\p{Cntrl}",
            Pattern.CASE_INSENSITIVE);

    public static final String RULE =
            "could lead outside its connection; give only what follows the connection's url, as in /reports/daily.csv, with no '..'";

    private HttpPath() {}

    public static boolean staysInside(String path) {
        return !FORBIDDEN.matcher(path).find();
    }

    public static void check(@Nullable String path, String field) {
        if (path != null && !staysInside(path)) {
            throw Fields.invalid(field, CommonError.INVALID_PATH.name(), "'%s' %s".formatted(path, RULE));
        }
    }
}
