package dev.millrace.cli.stack;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Decides which variables each process gets, so that a secret reaches only the service that needs it. */
final class ServiceEnvironment {
    private static final Pattern SYSTEM = Pattern.compile("PATH|HOME|LANG|LC_.*|TZ|TMPDIR|LD_LIBRARY_PATH");
    private static final Pattern SETTINGS =
            Pattern.compile("MILLRACE_(?!URL$|TOKEN$).*|QUARKUS_(MAILER|LOG)_.*|OTEL_.*|JAVA_TOOL_OPTIONS");
    private static final Map<Service, Pattern> PRIVATE = Map.of(
            Service.CONFIG, Pattern.compile("MILLRACE_(CONTROL_.*|OIDC_.*|ADMIN_TOKEN)|QUARKUS_MAILER_.*"),
            Service.EXTRACT, Pattern.compile("MILLRACE_PSEUDONYM_KEY"));

    private final Map<String, String> variables = new TreeMap<>();

    /** The user's settings win over those that the stack chose. */
    ServiceEnvironment(Map<String, String> chosen, Map<String, String> user) {
        variables.putAll(chosen);
        variables.putAll(system(user));
        variables.putAll(matching(SETTINGS, user));
    }

    /** What any program needs to run. */
    static Map<String, String> system(Map<String, String> user) {
        return matching(SYSTEM, user);
    }

    Map<String, String> of(Service service) {
        Map<String, String> own = new TreeMap<>(variables);
        PRIVATE.forEach((owner, names) -> {
            if (owner != service) {
                own.keySet().removeIf(names.asMatchPredicate());
            }
        });
        return own;
    }

    private static Map<String, String> matching(Pattern names, Map<String, String> variables) {
        Map<String, String> matches = new TreeMap<>(variables);
        matches.keySet().removeIf(names.asMatchPredicate().negate());
        return matches;
    }
}
