package dev.millrace.config.job;

import dev.millrace.config.Control;
import dev.millrace.model.job.Job;
import dev.millrace.service.Traces;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;

/** Puts each job's end into the service's log and into its trace. An error's message stays out, since it may quote a row. */
@Singleton
final class JobTelemetry {
    private static final Logger LOG = Logger.getLogger(JobTelemetry.class);

    private final Traces traces;

    JobTelemetry(Traces traces) {
        this.traces = traces;
    }

    void tell(@Observes JobEnded ended) {
        Job job = ended.job();
        Control.afterCommit(() -> {
            MDC.put("job", job.id());
            LOG.infof(
                    "The job of %s ended as %s%s",
                    job.subscription(),
                    job.state(),
                    job.error() == null ? "" : " with " + job.error().code());
            MDC.remove("job");
            traces.job(job, ended.isFirst());
        });
    }
}
