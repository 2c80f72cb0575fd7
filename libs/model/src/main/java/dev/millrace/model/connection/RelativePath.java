package dev.millrace.model.connection;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Fields;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rule for a path within a file connection. */
public final class RelativePath {
    private static final Pattern FORBIDDEN = Pattern.compile("^/|(^|/)\\.\\.(/|$)|[\\\\\\p{Cntrl}]");

    private RelativePath() {}

    /** Gives the path without empty and {@code .} segments, or throws if it could lead outside its connection. */
    public static String require(String path) {
        if (FORBIDDEN.matcher(path).find()) {
            throw new Failure(CommonError.INVALID_PATH, refusal(path));
        }
        return Arrays.stream(path.split("/"))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .collect(Collectors.joining("/"));
    }

    /** The same rule for a field of a definition. */
    public static void check(@Nullable String path, String field) {
        if (path != null && FORBIDDEN.matcher(path).find()) {
            throw Fields.invalid(field, CommonError.INVALID_PATH.name(), refusal(path));
        }
    }

    public static String join(String folder, String path) {
        return require(folder.isEmpty() ? path : folder + "/" + path);
    }

    private static String refusal(String path) {
        return "'%s' could lead outside its connection; use a relative path such as inbox/orders.csv, with no '..', backslash or control character"
                .formatted(path.replaceAll("\\p{Cntrl}", "?"));
    }
}
