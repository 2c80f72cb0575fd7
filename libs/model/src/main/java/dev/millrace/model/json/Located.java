package dev.millrace.model.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A YAML or JSON document, and where its values were written.
 *
 * @param lines by path, as in {@code extract[0].table}, counted from 1
 * @param blocks by path, the first line of each text that is written after {@code |}, and so has the same lines as the file
 */
public record Located(JsonNode document, Map<String, Integer> lines, Map<String, Integer> blocks) {
    static String inner(String path, String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    /** The line of that path or, for a key that is missing, of the nearest value around it. */
    public OptionalInt line(String path) {
        for (int end = path.length(); end >= 0; end--) {
            boolean whole = end == 0 || end == path.length() || path.charAt(end) == '.' || path.charAt(end) == '[';
            Integer line = whole ? lines.get(path.substring(0, end)) : null;
            if (line != null) {
                return OptionalInt.of(line);
            }
        }
        return OptionalInt.empty();
    }
}
