package dev.millrace.config.job;

import dev.millrace.model.job.Job;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Results;

/**
 * Fired inside the transaction that ends a subscription's job.
 *
 * @param eventId the id of this ending's CloudEvent
 */
public record JobEnded(Job job, JobContext context, Plan plan, Bindings bindings, Results results, String eventId) {
    /** False for the ending of a retry. */
    boolean isFirst() {
        return eventId.equals(job.id() + "-1");
    }
}
