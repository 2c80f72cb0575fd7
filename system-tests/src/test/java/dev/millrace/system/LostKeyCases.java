package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.job.JobError;
import dev.millrace.model.job.JobState;
import dev.millrace.model.secret.Keyring;
import dev.millrace.testing.TestPostgres;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A stack of two config-services that start without the key of their control database. */
abstract class LostKeyCases extends SystemTest {
    private final Keyring key;
    private final Keyring lostKey = new Keyring(List.of(Keyring.newKey()));

    LostKeyCases(Stack stack, String key) {
        super(stack);
        this.key = new Keyring(List.of(key));
    }

    @Test
    void aLostKeyCostsOnlyItsSecrets() throws Exception {
        ControlDatabase control = ControlDatabase.of(stack);
        TestPostgres database = source(SLOW_SOURCE);
        upload(name + ".csv", "a\n1\n");
        apply(EXPORT);
        apply("""
                {kind: Connection, name: ${NAME}_hook, type: http, url: 'http://127.0.0.1:1', headers: {X-Key: hidden}}
                ---
                kind: Subscription
                name: ${NAME}_plain
                parameters: [{name: unused, type: encrypted, value: hidden}]
                extract: [{file: ${NAME}.csv, as: t}]
                publish: {to: [{connection: files}]}
                """);
        Route signingSecret = Route.to("connections", name + "_hook", "webhook-secret");
        api.get(signingSecret);
        Job running = start(name);
        Job queued = start(name);

        control.reseal(key, lostKey);
        try {
            restartConfigServices();
            String password = "'password' of '%s'".formatted(name);
            assertThat(stack.logs()).containsPattern("No key in MILLRACE_KEYS opens these secrets.*" + password);
            assertThat(ConsoleClient.signedIn(stack).get("/").body())
                    .contains(password.replace("'", "&#39;"), "the webhook secret of");
            assertThat(api.get(Route.to("connections")).toString()).contains(name);
            assertThat(api.get(Route.to("connections", name))
                            .at("/warnings/0/message")
                            .asText())
                    .contains(password);
            assertThat(api.get(Route.to("subscriptions", name + "_plain"))
                            .at("/parameters/0")
                            .has("value"))
                    .isFalse();
            assertThatThrownBy(() -> api.get(signingSecret)).hasMessageContaining("webhook secret of '" + name);
            run(name + "_plain");

            api.post(Route.to("jobs", running.id(), "cancel"));
            JobError error = ended(queued, JobState.FAILED).error();
            assertThat(error).extracting(JobError::code).isEqualTo("SECRET_UNREADABLE");
            assertThat(error).extracting(JobError::message).asString().contains(password);

            List<ControlDatabase.Sealed> sealed = control.openedBy(lostKey);
            CommandLine.Result result = millrace("reencrypt");
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).contains("No key opens");
            assertThat(control.openedBy(lostKey)).containsExactlyInAnyOrderElementsOf(sealed);

            api.post(signingSecret);
            api.get(signingSecret);
            api.delete(Route.to("connections", name + "_hook"));

            database.execute("UPDATE pause SET seconds = 0");
            control.reseal(lostKey, key);
            api.post(Route.to("jobs", queued.id(), "retry"));
            ended(queued, JobState.SUCCEEDED);

            // The services still hold the connection as they read it without the key.
            ended(start(name), JobState.FAILED);
            save(database.definition(name));
            run(name);
        } finally {
            control.reseal(lostKey, key);
        }
    }

    private void restartConfigServices() throws IOException {
        List<String> replicas = List.of("config-service", "config-service-2");
        for (String replica : replicas) {
            stack.kill(replica);
        }
        for (String replica : replicas) {
            eventually()
                    .ignoreExceptions()
                    .until(() -> stack.get(replica, "/api/v1/whoami", HttpResponse.BodyHandlers.discarding())
                                    .get()
                                    .statusCode()
                            == 200);
        }
    }
}
