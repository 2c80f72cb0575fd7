package dev.millrace.model.publish;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.millrace.model.json.Plugins;

/** The form of the published files. The records are in libs/formats. */
@JsonDeserialize(using = FormatReader.class)
@JsonPropertyOrder("type")
public interface Format {
    /** Marks a format in which any run of rows is a document of its own. */
    interface Batched {}

    /** Its name in YAML, and the extension of its files. */
    @JsonProperty
    default String type() {
        return Plugins.name(getClass(), Format.class);
    }
}
