package dev.millrace.config.definition;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import java.time.Instant;

/** One revision of a definition. */
public record Saved(
        Definition definition, int revision, Instant createdAt, String createdBy, Instant updatedAt, String updatedBy) {
    /** The definition as users read it, with who saved it when. */
    public ObjectNode document() {
        return Documents.write(definition)
                .put("revision", revision)
                .put("createdAt", createdAt.toString())
                .put("createdBy", createdBy)
                .put("updatedAt", updatedAt.toString())
                .put("updatedBy", updatedBy);
    }
}
