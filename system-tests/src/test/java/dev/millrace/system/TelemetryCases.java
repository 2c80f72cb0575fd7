package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.testing.TestPostgres;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Metrics, traces and JSON logs. */
abstract class TelemetryCases extends SystemTest {
    private final TraceCollector collector;

    TelemetryCases(Stack stack, TraceCollector collector) {
        super(stack);
        this.collector = collector;
    }

    @ParameterizedTest
    @CsvSource({
        "/q/metrics, X-Forwarded-For, 404",
        "/q/metrics, Forwarded, 404",
        "/q/metrics/, X-Forwarded-For, 404",
        "/q//%6Detrics, X-Forwarded-For, 404",
        "/api/../q/metrics, X-Forwarded-For, 404",
        "/q/metrics, X-Other, 200",
        "/q/health/ready, X-Forwarded-For, 200"
    })
    void metricsAreNotGivenThroughAProxy(String path, String header, int status) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(stack.endpoints().api() + path))
                .header(header, "192.0.2.1")
                .build();

        assertThat(HttpClient.newHttpClient()
                        .send(request, HttpResponse.BodyHandlers.discarding())
                        .statusCode())
                .isEqualTo(status);
    }

    @Test
    void theChartNamesOnlyMetricsThatTheServicesGive() throws IOException {
        source(ONE_ROW);
        apply(EXPORT);
        run(name);
        Set<String> named = new TreeSet<>();
        for (String file : List.of("files/alerts.yaml", "files/dashboard.json", "templates/scaled-objects.yaml")) {
            named.addAll(metricsIn(Files.readString(Chart.FOLDER.resolve(file))));
        }

        assertThat(named).contains("millrace_stages_waiting");
        eventually()
                .untilAsserted(() -> assertThat(stack.endpoints().services().keySet().stream()
                                .map(service -> stack.get(service, "/q/metrics", HttpResponse.BodyHandlers.ofString())
                                        .join()
                                        .body())
                                .flatMap(text -> metricsIn(text).stream()))
                        .containsAll(named));
    }

    @Test
    void aJobIsOneTraceAcrossTheServicesAndItsIdIsInTheirLogs() throws IOException {
        source(ONE_ROW);
        apply(
                EXPORT
                        + "steps: [{query: ${NAME}}]\n---\n{kind: Query, name: ${NAME}, sql: SELECT a FROM t__csv, output: {file: result, lookupTable: ${NAME}}}");
        Job job = run(name);

        List<TraceCollector.Received> trace = traceOf(job, 5);
        Span root = trace.stream()
                .map(TraceCollector.Received::span)
                .filter(span -> span.getParentSpanId().isEmpty())
                .findFirst()
                .orElseThrow();
        assertThat(trace)
                .extracting(
                        TraceCollector.Received::service,
                        each -> each.span().getName(),
                        each -> each.span().getParentSpanId().equals(root.getSpanId()))
                .containsExactlyInAnyOrder(
                        tuple("millrace-config", "job", false),
                        tuple("millrace-extract", "extract", true),
                        tuple("millrace-transform", "transform", true),
                        tuple("millrace-lookup", "lookup", true),
                        tuple("millrace-publish", "publish", true));
        assertThat(stack.messagesAbout("publish-service", job))
                .singleElement()
                .asString()
                .startsWith("The publish stage of %s succeeded".formatted(name));
    }

    @Test
    void aFailureAndItsRetryShareATraceThatHasTheCodeButNotTheMessage() {
        TestPostgres source = source(ONE_ROW);
        apply(EXPORT);
        source.execute("ALTER TABLE t RENAME TO away");
        Job failed = ended(start(name), JobState.FAILED);
        source.execute("ALTER TABLE away RENAME TO t");
        api.post(Route.to("jobs", failed.id(), "retry"), Body.json(Map.of()));

        String code = failed.error().code();
        List<TraceCollector.Received> trace = traceOf(failed, 5);
        assertThat(trace)
                .extracting(
                        each -> each.span().getName(),
                        each -> each.span().getStatus().getMessage())
                .containsExactlyInAnyOrder(
                        tuple("job", code),
                        tuple("extract", code),
                        tuple("retried job", ""),
                        tuple("extract", ""),
                        tuple("publish", ""));
        assertThat(trace).extracting(TraceCollector.Received::span).allSatisfy(span -> {
            assertThat(span.getEventsList()).isEmpty();
            assertThat(span.getAttributesList())
                    .extracting(KeyValue::getKey)
                    .containsOnly("millrace.job", "millrace.subscription");
        });
    }

    private static List<String> metricsIn(String text) {
        return Pattern.compile("millrace_\\w+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private List<TraceCollector.Received> traceOf(Job job, int spans) {
        return eventually().until(() -> collector.trace(job.id().replace("-", "")), trace -> trace.size() >= spans);
    }
}
