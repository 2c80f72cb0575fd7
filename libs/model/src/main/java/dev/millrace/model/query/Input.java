package dev.millrace.model.query;

import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import java.util.Optional;

/** Streams of a subscription, read as {@code job.<as>}. {@code streams} is latest, all or a job id. */
public record Input(String as, String subscription, String dataset, String streams) {
    public static final String LATEST = "latest";
    public static final String ALL = "all";

    public Input {
        required(subscription, "subscription");
        required(dataset, "dataset");
        as = requireNonNullElse(as, dataset);
        SqlNames.checkDataset(as, "as");
        streams = required(requireNonNullElse(streams, LATEST), "streams");
    }

    /** The job whose stream this names, unless it follows the latest or takes all. */
    public Optional<String> jobId() {
        return Optional.of(streams).filter(choice -> !choice.equals(LATEST) && !choice.equals(ALL));
    }
}
