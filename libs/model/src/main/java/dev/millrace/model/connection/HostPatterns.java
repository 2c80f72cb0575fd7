package dev.millrace.model.connection;

import static dev.millrace.model.json.Fields.invalid;

import java.util.List;
import java.util.Locale;

/** Hosts, each given by its name or address, or as {@code *.example.org} for all the names below that one. */
public final class HostPatterns {
    private HostPatterns() {}

    public static void check(List<String> patterns, String field) {
        if (!patterns.stream()
                .allMatch(pattern -> pattern != null
                        && pattern.matches("(\\*\\.)?[\\w-][\\w.-]*|\\p{XDigit}*(:[\\p{XDigit}.]*){2,}"))) {
            throw invalid(
                    field,
                    "INVALID_VALUE",
                    "'%s' lists hosts alone, as in files.example.org or *.example.org, with no scheme, port or path"
                            .formatted(field));
        }
    }

    public static boolean match(List<String> patterns, String host) {
        String name = host.toLowerCase(Locale.ROOT);
        return patterns.stream()
                .map(pattern -> pattern.toLowerCase(Locale.ROOT))
                .anyMatch(pattern ->
                        pattern.startsWith("*.") ? name.endsWith(pattern.substring(1)) : name.equals(pattern));
    }
}
