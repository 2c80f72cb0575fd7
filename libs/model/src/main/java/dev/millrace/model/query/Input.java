package dev.millrace.model.query;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

/** Streams of another subscription, read as {@code <as>__csv}. {@code streams} is latest, all or a job id. */
public record Input(String as, String subscription, String dataset, String streams) {
    public static final String LATEST = "latest";
    public static final String ALL = "all";

    public Input {
        required(subscription, "subscription");
        required(dataset, "dataset");
        as = requireNonNullElse(as, dataset);
        streams = requireNonNullElse(streams, LATEST);
    }
}
