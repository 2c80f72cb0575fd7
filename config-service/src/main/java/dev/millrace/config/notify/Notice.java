package dev.millrace.config.notify;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.secret.Secret;
import java.util.Map;

/** All that is needed to tell one recipient of a job's end. It is stored with its secrets encrypted, until it is sent. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "by")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "email", value = Notice.Email.class),
    @JsonSubTypes.Type(name = "webhook", value = Notice.Webhook.class)
})
public sealed interface Notice {
    /** What the job shows: an address, or {@code connection:path}. */
    String to();

    record Email(String to, String subject, String text) implements Notice {}

    /**
     * @param path a secret, since it may hold an encrypted parameter
     * @param attributes the CloudEvent's, whose data is {@code body}
     */
    record Webhook(String to, HttpConnection connection, Secret path, Map<String, String> attributes, String body)
            implements Notice {}
}
