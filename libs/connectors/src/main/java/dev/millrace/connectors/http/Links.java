package dev.millrace.connectors.http;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads {@code Link} headers. An address or a quoted parameter may hold commas and semicolons of its own. */
final class Links {
    private static final Pattern LINK = Pattern.compile("<([^>]*+)>((?:\"[^\"]*+\"|[^,\"]++)*+)");
    private static final Pattern PARAMETER = Pattern.compile(";\\s*+([^=;\\s]++)\\s*+=\\s*+(\"[^\"]*+\"|[^;]*+)");

    private Links() {}

    static Optional<String> next(List<String> headers) {
        return headers.stream()
                .flatMap(header -> LINK.matcher(header).results())
                .filter(link -> isNext(link.group(2)))
                .map(link -> link.group(1).strip())
                .findFirst();
    }

    private static boolean isNext(String parameters) {
        return PARAMETER
                .matcher(parameters)
                .results()
                .filter(parameter -> parameter.group(1).equalsIgnoreCase("rel"))
                .flatMap(relations -> Arrays.stream(relations.group(2).split("[\"'\\s]+")))
                .anyMatch("next"::equalsIgnoreCase);
    }
}
