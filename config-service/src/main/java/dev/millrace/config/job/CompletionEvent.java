package dev.millrace.config.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.job.Job;
import dev.millrace.model.json.Json;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The CloudEvent of a job's ending, for Kafka and for webhooks. Its readers have no role, so it quotes no rows. */
public final class CompletionEvent {
    private static final String TYPE = "dev.millrace.job.completed.v1";

    /** The parts of the report that can have any size. */
    private static final List<String> UNBOUNDED =
            List.of("parameters", "extracts", "steps", "tables", "files", "deliveries", "notes");

    private CompletionEvent() {}

    /** Without the prefix that Kafka or HTTP gives them. */
    public static Map<String, String> attributes(String eventId, String subscription, String jobId, Instant time) {
        return Map.of(
                "specversion",
                "1.0",
                "id",
                eventId,
                "type",
                TYPE,
                "source",
                "/millrace/subscriptions/" + subscription,
                "subject",
                jobId,
                "time",
                time.toString());
    }

    /** The job as a viewer sees it, but for the error's message, which the schema requires. */
    public static String body(Job job) {
        JsonNode body = Json.PUBLIC.tree(job.withoutTexts());
        if (body.get("error") instanceof ObjectNode error) {
            error.put("message", inPlaceOfMessage(job));
        }
        return Json.PUBLIC.write(body);
    }

    /** The body with its largest part emptied and named under {@code abridged}; nothing if all are empty. */
    static Optional<String> abridged(String body) {
        ObjectNode event = Json.PUBLIC.read(body, ObjectNode.class);
        return UNBOUNDED.stream()
                .filter(part -> !event.path(part).isEmpty())
                .max(Comparator.comparingInt(part -> event.get(part).toString().length()))
                .map(largest -> {
                    ((ContainerNode<?>) event.get(largest)).removeAll();
                    event.withArrayProperty("abridged").add(largest);
                    return Json.PUBLIC.write(event);
                });
    }

    /** What someone with no role is told in place of an error's message. */
    public static String inPlaceOfMessage(Job job) {
        return "The message may quote rows, so an operator reads it with: millrace jobs " + job.id();
    }
}
