package dev.millrace.model.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.millrace.model.stage.StageRequest;
import java.util.List;

/** From config-service to one worker, whose id is the record's key. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "order")
@JsonSubTypes({
    @JsonSubTypes.Type(Order.Run.class),
    @JsonSubTypes.Type(Order.Renew.class),
    @JsonSubTypes.Type(Order.Stop.class)
})
public sealed interface Order {
    /**
     * @param afterSilence whether an earlier request for this stage got no answer. The worker then makes sure that its
     *     start is known before it begins, so that a stage that kills its worker at once is counted
     */
    record Run(StageRequest request, boolean afterSilence) implements Order {}

    /**
     * The answer to a heartbeat, sent once what it said is saved. The lease of each execution that it listed, unless
     * revoked, now runs from {@code stamp}.
     */
    record Renew(long stamp, List<String> revoked) implements Order {}

    record Stop(String executionId) implements Order {}
}
