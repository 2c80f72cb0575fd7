package dev.millrace.service;

import static java.util.Objects.requireNonNull;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.trace.IdGenerator;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends spans over OTLP, as the {@code OTEL_*} variables say. The ids of a job's trace and of its root span come from
 * the job's id, so no context need be stored or passed on, and a trace outlives any restart.
 */
final class Spans implements AutoCloseable {
    private static final ThreadLocal<SpanContext> ROOT_IN_HAND = new ThreadLocal<>();

    private final OpenTelemetrySdk sdk;

    record Interval(
            String jobId,
            String subscription,
            String name,
            Instant began,
            Instant ended,
            @Nullable String errorCode) {
        SpanContext root() {
            String trace = jobId.replace("-", "");
            return SpanContext.createFromRemoteParent(
                    trace, trace.substring(16), TraceFlags.getSampled(), TraceState.getDefault());
        }
    }

    Spans(String service) {
        sdk = AutoConfiguredOpenTelemetrySdk.builder()
                .addPropertiesSupplier(() -> Map.of(
                        "otel.service.name", service,
                        "otel.exporter.otlp.protocol", "http/protobuf",
                        "otel.metrics.exporter", "none",
                        "otel.logs.exporter", "none"))
                .addTracerProviderCustomizer((provider, settings) -> provider.setIdGenerator(new Ids()))
                .disableShutdownHook()
                .build()
                .getOpenTelemetrySdk();
    }

    void root(Interval interval) {
        ROOT_IN_HAND.set(interval.root());
        try {
            send(interval, Context.root());
        } finally {
            ROOT_IN_HAND.remove();
        }
    }

    void child(Interval interval) {
        send(interval, Context.root().with(Span.wrap(interval.root())));
    }

    @Override
    public void close() {
        sdk.close();
    }

    private void send(Interval interval, Context parent) {
        Span span = sdk.getTracer("dev.millrace")
                .spanBuilder(interval.name())
                .setParent(parent)
                .setStartTimestamp(interval.began())
                .setAttribute("millrace.job", interval.jobId())
                .setAttribute("millrace.subscription", interval.subscription())
                .startSpan();
        if (interval.errorCode() != null) {
            span.setStatus(StatusCode.ERROR, interval.errorCode());
        }
        span.end(interval.ended());
    }

    /** The SDK has no other way to give a span ids of one's own choosing. */
    private static final class Ids implements IdGenerator {
        @Override
        public String generateTraceId() {
            return requireNonNull(ROOT_IN_HAND.get()).getTraceId();
        }

        @Override
        public String generateSpanId() {
            SpanContext root = ROOT_IN_HAND.get();
            return root == null ? IdGenerator.random().generateSpanId() : root.getSpanId();
        }
    }
}
