package dev.millrace.model.publish;

import static dev.millrace.model.json.Fields.listOf;

import java.util.List;

/** What is delivered, and where. */
public record Publish(List<Target> to) {
    public Publish {
        to = listOf(to);
    }
}
