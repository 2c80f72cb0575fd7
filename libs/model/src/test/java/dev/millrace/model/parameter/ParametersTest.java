package dev.millrace.model.parameter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.definition.Documents;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.Trigger;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.query.Query;
import dev.millrace.model.secret.Redactor;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.JobContext;
import dev.millrace.model.stage.Plan;
import dev.millrace.model.stage.Purpose;
import dev.millrace.model.stage.Results;
import dev.millrace.model.stage.StageRequest;
import dev.millrace.model.subscription.Subscription;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ParametersTest {
    private static final Query QUERY = (Query) Documents.read(YamlText.document("""
            kind: Query
            name: q
            sql: SELECT 1
            output: {file: result}
            parameters:
              - {name: region, type: string, value: query}
              - {name: code, type: string, value: 007}
              - {name: active, type: boolean}
              - {name: since, type: relativeDate, value: yesterday}
              - {name: month, type: relativeDate, value: {period: month, format: yyyyMM}}
              - {name: day, type: date, value: 2020-02-29}
              - {name: key, type: encrypted, value: hunter2}
              - {name: total, type: queryResult, query: totals}
            """));
    private static final Subscription SUBSCRIPTION = (Subscription) Documents.read(YamlText.document(
            "{kind: Subscription, name: export, parameters: [{name: region, type: string, value: subscription}]}"));
    private static final JobContext JOB = job(Trigger.manual("ann"));

    @Test
    void theJobWinsOverTheSubscriptionAndThatOverTheQuery() {
        assertThat(Parameters.NONE.with(QUERY).value("region").text()).isEqualTo("query");
        assertThat(parameters(JOB, Map.of()).value("region").text()).isEqualTo("subscription");
        assertThat(parameters(JOB, Map.of("region", "job")).value("region").text())
                .isEqualTo("job");
    }

    @Test
    void aScheduledJobCountsFromItsSlotInTheSchedulesZone() {
        JobContext late = job(Trigger.schedule(Instant.parse("2026-12-24T23:30:00Z"), ZoneId.of("Asia/Tokyo")));

        assertThat(parameters(late, Map.of()).value("since").text()).isEqualTo("2026-12-24");
    }

    @Test
    void aValueIsEscapedOnceAndNeverFilledAgain() {
        Parameters parameters = parameters(JOB, Map.of("region", "{{key}}/$1"));

        assertThat(parameters.fill(
                        "{{subscription}}/{{ region }}/{{active}}{{job.id}}_{{job.time}}",
                        value -> value.replace('/', '_')))
                .isEqualTo("export/{{key}}_$1/j1_20270102T030405Z");
    }

    @Test
    void theReportReadsJobValuesByTypeAndHasNoSecret() {
        Map<String, String> given =
                Map.of("active", "TRUE", "since", "startOfLastMonth", "month", "2025-07-04", "key", "other");

        assertThat(Parameters.shown(JOB, plan(given)))
                .isEqualTo(Map.of(
                        "region",
                        "subscription",
                        "code",
                        "007",
                        "active",
                        "true",
                        "since",
                        "2026-12-01",
                        "month",
                        "202507",
                        "day",
                        "2020-02-29"));
    }

    @Test
    void aJobValueThatFitsNoParameterIsRefused() {
        assertThatThrownBy(() -> Parameters.shown(JOB, plan(Map.of("regoin", "x"))))
                .hasMessageContainingAll("'regoin'", "region");
        assertThatThrownBy(() -> Parameters.shown(JOB, plan(Map.of("active", "yes"))))
                .hasMessageContaining("true, false or null");
        assertThatThrownBy(() -> Parameters.shown(JOB, plan(Map.of("day", "2027-02-30"))))
                .hasMessageContaining("'day' is a date");
    }

    @Test
    void anEncryptedValueIsOnlyRevealedToWhatUsesIt() {
        Parameters parameters = parameters(JOB, Map.of());

        assertThat(parameters.fill("{{key}}", value -> value)).isEqualTo("hunter2");
        assertThat(parameters.masked().fill("{{key}}", value -> value)).isEqualTo("***");
        assertThat(Documents.write(QUERY) + " " + QUERY + parameters.value("key"))
                .doesNotContain("hunter2");
    }

    @Test
    void anEncryptedValueIsRedactedAlsoAsAnEngineEscapesIt() {
        Redactor redactor = Redactor.of(new Parameter.Encrypted("key", new Secret("a\\b'c")));

        assertThat(redactor.clean("converting \"a\\\\b'c\" in E'a\\\\b''c'")).isEqualTo("converting \"***\" in E'***'");
    }

    @Test
    void aQueryResultIsNeededUntilItIsKnownOrTheJobGivesOne() {
        Parameters parameters = parameters(JOB, Map.of());
        List<String> total = List.of("total");

        assertThat(parameters.unresolvedQueries(total)).containsExactly("totals");
        assertThat(withTotal(null).unresolvedQueries(total)).isEmpty();
        assertThat(withTotal("42").value("total").text()).isEqualTo("42");
        assertThat(parameters(JOB, Map.of("total", "7")).unresolvedQueries(total))
                .isEmpty();
    }

    @Test
    void everyTypeSurvivesBeingStored() {
        assertThat(Json.REVEALED.read(Json.REVEALED.write(QUERY), Query.class)).isEqualTo(QUERY);
    }

    private static Parameters withTotal(@Nullable String value) {
        Results results = Results.NONE.withParameters(Collections.singletonMap("totals", value));
        return Parameters.of(new StageRequest("e1", Stage.TRANSFORM, JOB, plan(Map.of()), Bindings.NONE, results))
                .with(QUERY);
    }

    private static JobContext job(Trigger trigger) {
        return new JobContext("j1", Mode.DELTA, false, trigger, Instant.parse("2027-01-02T03:04:05Z"), 1, 1);
    }

    private static Plan plan(Map<String, String> given) {
        return new Plan(
                Purpose.RUN,
                SUBSCRIPTION,
                List.of(QUERY),
                List.of(),
                List.of(),
                given,
                Map.of(),
                null,
                null,
                List.of(),
                false,
                List.of(),
                List.of());
    }

    private static Parameters parameters(JobContext job, Map<String, String> given) {
        return Parameters.of(new StageRequest("e1", Stage.TRANSFORM, job, plan(given), Bindings.NONE, Results.NONE))
                .with(QUERY);
    }
}
