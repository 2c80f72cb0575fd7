package dev.millrace.model.publish;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.listOf;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.millrace.model.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is delivered, in which form, and where.
 *
 * @param datasets null for the default: the outputs that no later step reads
 */
public record Publish(@Nullable DatasetSelection datasets, Format format, Archive archive, List<Target> to) {
    public Publish {
        format = requireNonNullElseGet(format, () -> Json.PUBLIC.read("{}", Format.class));
        archive = requireNonNullElse(archive, Archive.NONE);
        to = listOf(to);
        if (to.isEmpty()) {
            throw invalid(
                    "to",
                    "MISSING_FIELD",
                    "'to' names no destination; add one, as in to: [{connection: files}], or remove 'publish'");
        }
        for (int index = 0; index < to.size(); index++) {
            if (to.get(index).batchRows() != null && (archive != Archive.NONE || !(format instanceof Format.Batched))) {
                throw invalid(
                        "to[%s].batchRows".formatted(index),
                        "INVALID_VALUE",
                        "Only %s with no archive can be sent in batches; remove 'batchRows', or change the format"
                                .formatted(Formats.inWords(Formats.types(Format.Batched.class::isAssignableFrom))));
            }
        }
    }

    /** What a dataset's file is called in the job, in a zip archive, and at a destination with no {@code fileName}. */
    public String fileName(String dataset) {
        return dataset + "." + format.type() + (archive == Archive.GZIP ? ".gz" : "");
    }
}
