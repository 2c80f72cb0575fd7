package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.NotificationReport;
import dev.millrace.model.json.Json;
import dev.millrace.testing.TestReceiver;
import jakarta.mail.internet.MimeMessage;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class NotificationTest extends SystemTest {
    @Test
    void aWebhookIsSignedAndRetriedUntilItIsTaken() throws Exception {
        try (TestReceiver hook = new TestReceiver()) {
            hook.answer(404);
            upload(name + ".csv", "a\n1\n");
            variables.put("URL", hook.url());
            apply("""
                    {kind: Connection, name: '${NAME}', type: http, url: '${URL}'}
                    ---
                    kind: Subscription
                    name: ${NAME}
                    extract: [{file: '${NAME}.csv', connection: files, as: input}]
                    notify:
                      - {outcome: succeeded, webhook: {connection: '${NAME}', path: '/done/{{job.id}}'}}
                      - {outcome: failed, webhook: {connection: '${NAME}', path: /failed}}
                    """);

            Job job = run(name);

            assertThat(notification(job, report -> report.state() == NotificationReport.State.SENT))
                    .isEqualTo(
                            new NotificationReport(name + ":/done/{{job.id}}", NotificationReport.State.SENT, 2, null));
            assertThat(hook.calls()).extracting(TestReceiver.Call::line).containsOnly("POST /done/" + job.id());
            TestReceiver.Call call = hook.calls().get(1);
            assertThat(call.header("ce-id"))
                    .isEqualTo(hook.calls().get(0).header("ce-id"))
                    .isEqualTo(call.header("webhook-id"));
            assertThat(call.header("ce-type")).isEqualTo("dev.millrace.job.completed.v1");
            assertThat(Json.PUBLIC.read(call.body(), Job.class)).isEqualTo(job.withNotifications(List.of()));

            Webhook verifier = new Webhook(api.get(Route.to("connections", name, "webhook-secret"))
                    .path("secret")
                    .asText());
            HttpHeaders headers = HttpHeaders.of(call.headers(), (header, value) -> true);
            verifier.verify(call.body(), headers);
            assertThatThrownBy(() -> verifier.verify(call.body() + " ", headers))
                    .isInstanceOf(WebhookVerificationException.class);

            Webhook renewed = new Webhook(api.post(Route.to("connections", name, "webhook-secret"), Body.json(Map.of()))
                    .path("secret")
                    .asText());
            notification(run(name), report -> report.state() == NotificationReport.State.SENT);
            TestReceiver.Call later = hook.calls().get(2);
            HttpHeaders laterHeaders = HttpHeaders.of(later.headers(), (header, value) -> true);
            renewed.verify(later.body(), laterHeaders);
            assertThatThrownBy(() -> verifier.verify(later.body(), laterHeaders))
                    .isInstanceOf(WebhookVerificationException.class);
        }
    }

    @Test
    void aConnectionKeepsItsSecretThroughEditsButNotThroughDeletion() {
        String connection = "{kind: Connection, name: '${NAME}', type: http, url: 'http://127.0.0.1:1/%s'}";
        Route secret = Route.to("connections", name, "webhook-secret");
        apply(connection.formatted("first"));
        String first = api.get(secret).path("secret").asText();

        apply(connection.formatted("edited"));
        assertThat(api.get(secret).path("secret").asText()).isEqualTo(first);

        api.delete(Route.to("connections", name));
        apply(connection.formatted("second"));
        assertThat(api.get(secret).path("secret").asText()).startsWith("whsec_").isNotEqualTo(first);
    }

    @Test
    void anEmailWaitsForTheMailServerAndGivesTheCodeButNotTheMessage() throws Exception {
        assumeTrue(
                System.getProperty("millrace.stack") == null,
                "Only a stack that the tests start sends its mail to them");
        apply("""
                kind: Subscription
                name: ${NAME}
                extract: [{file: '${NAME}.csv', connection: files, as: input}]
                notify: [{outcome: failed, email: [team@example.org]}]
                """);

        Job job = ended(start(name), JobState.FAILED);
        assertThat(notification(job, report -> report.error() != null).state())
                .isEqualTo(NotificationReport.State.PENDING);

        GreenMail server = new GreenMail(new ServerSetup(Stack.SMTP_PORT, "127.0.0.1", ServerSetup.PROTOCOL_SMTP));
        server.start();
        try {
            notification(job, report -> report.state() == NotificationReport.State.SENT);

            assertThat(server.getReceivedMessages()).hasSize(1);
            MimeMessage mail = server.getReceivedMessages()[0];
            assertThat(mail.getHeader("To")).containsExactly("team@example.org");
            assertThat(mail.getSubject()).isEqualTo("Millrace: " + name + " failed");
            assertThat((String) mail.getContent())
                    .contains(job.error().code(), "millrace jobs " + job.id(), "millrace retry " + job.id())
                    .doesNotContain(job.error().message());
        } finally {
            server.stop();
        }
    }

    /** Waits until the job's only notification is as wanted. */
    private NotificationReport notification(Job job, Predicate<NotificationReport> wanted) {
        return eventually()
                .until(
                        () -> Api.as(api.get(Route.to("jobs", job.id())), Job.class)
                                .notifications(),
                        all -> all.size() == 1 && wanted.test(all.get(0)))
                .get(0);
    }
}
