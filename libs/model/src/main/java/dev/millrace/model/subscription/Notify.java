package dev.millrace.model.subscription;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.connection.HttpPath;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who hears of a job's end. */
public record Notify(
        Outcome outcome, List<String> email, @Nullable Webhook webhook) {
    private static final Pattern ADDRESS = Pattern.compile("[\\w.!#$%&'*+/=?^`{|}~-]+@[\\p{Alnum}.-]+");

    public Notify {
        outcome = requireNonNullElse(outcome, Outcome.ANY);
        email = listOf(email);
        if (email.isEmpty() && webhook == null) {
            throw invalid("", "MISSING_FIELD", "A notification needs 'email' or 'webhook'; add one");
        }
        for (int index = 0; index < email.size(); index++) {
            if (!ADDRESS.matcher(email.get(index)).matches()) {
                throw invalid(
                        "email[%s]".formatted(index),
                        "INVALID_VALUE",
                        "This is no email address; list each by itself, as in [data@example.org, ops@example.org]");
            }
        }
    }

    /** @param path what follows the connection's URL; it may hold placeholders */
    public record Webhook(String connection, String path) {
        public Webhook {
            required(connection, "connection");
            path = requireNonNullElse(path, "");
            HttpPath.check(path, "path");
        }
    }
}
