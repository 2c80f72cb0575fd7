package dev.millrace.service;

import static java.util.Objects.requireNonNull;

import dev.millrace.model.job.Job;
import dev.millrace.model.message.StageEvent.Setback;
import dev.millrace.model.stage.StageRequest;
import io.quarkus.runtime.Startup;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** One OpenTelemetry trace a job. With no endpoint to send to, the SDK is never loaded. */
@Singleton
@Startup
public final class Traces {
    private final Optional<Spans> spans;

    Traces(
            @ConfigProperty(name = "otel.exporter.otlp.endpoint") Optional<String> endpoint,
            @ConfigProperty(name = "quarkus.application.name") String service) {
        spans = endpoint.map(given -> new Spans("millrace-" + service));
    }

    /** One attempt at a stage. */
    public void attempt(StageRequest request, Instant began, Instant ended, @Nullable Setback setback) {
        spans.ifPresent(out -> out.child(new Spans.Interval(
                request.job().id(),
                request.plan().subscription().name(),
                request.stage().label(),
                began,
                ended,
                setback == null ? null : setback.code())));
    }

    /** A job's first ending is the root of its trace. The ending of a retry goes under that. */
    public void job(Job job, boolean firstEnding) {
        spans.ifPresent(out -> {
            Spans.Interval interval = new Spans.Interval(
                    job.id(),
                    job.subscription(),
                    firstEnding ? "job" : "retried job",
                    job.createdAt(),
                    requireNonNull(job.finishedAt()),
                    job.error() == null ? null : job.error().code());
            if (firstEnding) {
                out.root(interval);
            } else {
                out.child(interval);
            }
        });
    }

    @PreDestroy
    void flush() {
        spans.ifPresent(Spans::close);
    }
}
