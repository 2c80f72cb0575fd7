package dev.millrace.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.millrace.model.stage.StageRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** From config-service to one worker, whose id is the record's key. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "order")
@JsonSubTypes({
    @JsonSubTypes.Type(Order.Run.class),
    @JsonSubTypes.Type(Order.Renew.class),
    @JsonSubTypes.Type(Order.Stop.class)
})
public sealed interface Order {
    /**
     * @param stamp of the worker's last heartbeat. The execution may go on from then for as long as nobody else can be
     *     given the stage, and then needs a renewal. With none, it needs one before it begins
     */
    record Run(StageRequest request, @Nullable Long stamp) implements Order {}

    /**
     * The answer to a heartbeat, sent once what it said is saved. The lease of each execution that it listed, unless
     * revoked, now runs from {@code stamp}.
     */
    record Renew(long stamp, List<String> revoked) implements Order {}

    record Stop(String executionId) implements Order {}
}
