package dev.millrace.model.subscription;

import static dev.millrace.model.json.Fields.listOf;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who hears of a job's end. */
public record Notify(
        Outcome outcome, List<String> email, @Nullable Webhook webhook) {
    public Notify {
        outcome = requireNonNullElse(outcome, Outcome.ANY);
        email = listOf(email);
    }

    public record Webhook(String connection, String path) {
        public Webhook {
            required(connection, "connection");
            path = requireNonNullElse(path, "");
        }
    }
}
