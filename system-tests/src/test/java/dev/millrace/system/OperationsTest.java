package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Route;
import dev.millrace.model.job.JobState;
import dev.millrace.model.secret.Keyring;
import dev.millrace.testing.Processes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A stack as an operator sets it up: replicas, JSON logs, traces, and a key on its way out. */
@Order(1)
class OperationsTest {
    private static final String NEW_KEY = Keyring.newKey();
    private static final String OLD_KEY = Keyring.newKey();

    private static TraceCollector collector;
    private static Stack operated;

    @BeforeAll
    static void startStack() throws IOException {
        collector = new TraceCollector();
        Map<String, String> settings = new HashMap<>(Map.of(
                "MILLRACE_KEYS",
                NEW_KEY + "," + OLD_KEY,
                "MILLRACE_LOG_JSON",
                "true",
                "MILLRACE_WORKER_DRAIN",
                "1s",
                "MILLRACE_WORKER_SLOTS",
                "2",
                "MILLRACE_JOBS_BACK_OFF",
                "1ms",
                "MILLRACE_JOBS_ATTEMPTS",
                "2",
                "MILLRACE_JANITOR_PERIOD",
                "1s",
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                collector.url(),
                "OTEL_BSP_SCHEDULE_DELAY",
                "100",
                "JAVA_TOOL_OPTIONS",
                "-XX:TieredStopAtLevel=1"));
        settings.put("MILLRACE_OIDC_CLIENT_SECRET", "");
        operated = Stack.start(
                Processes.temporaryFolder(), settings, "--replicas", "config=2", "--replicas", "transform=2");
        // No job has ended yet, so the services meet this topic as if an operator had made it so.
        Topics.fromInside(operated).addPartitions(Topics.COMPLETED, 16);
    }

    @AfterAll
    static void stopStack() {
        operated.up().destroyForcibly();
        collector.close();
    }

    @Nested
    class Replicas extends ReplicaCases {
        Replicas() {
            super(operated);
        }
    }

    @Nested
    class Disk extends DiskCases {
        Disk() {
            super(operated);
        }
    }

    @Nested
    class Telemetry extends TelemetryCases {
        Telemetry() {
            super(operated, collector);
        }
    }

    @Nested
    class KeyRotation extends KeyRotationCases {
        KeyRotation() {
            super(operated, NEW_KEY, OLD_KEY);
        }
    }

    @Nested
    class LostKey extends LostKeyCases {
        LostKey() {
            super(operated, NEW_KEY);
        }
    }

    /** This stack has never reached its identity provider, whose public client it is. */
    @Nested
    class ProviderDown extends SystemTest {
        ProviderDown() {
            super(operated);
        }

        @Test
        void signOnSaysSoAndWorksOnceTheProviderIsBack() throws Exception {
            ConsoleClient console = new ConsoleClient(stack);
            assertThat(console.get("/sign-in/sso").body()).contains("does not answer");
            assertThatThrownBy(() -> new Api(stack.endpoints().api(), "a.b.c").get(Route.to("whoami")))
                    .hasMessageContaining("does not answer");

            try (ServerSocket silent = new ServerSocket(IdentityProvider.PORT, 5, InetAddress.getByName("127.0.0.1"))) {
                FutureTask<String> waiting =
                        new FutureTask<>(() -> console.get("/sign-in/sso").body());
                new Thread(waiting).start();
                try (Socket neverAnswered = silent.accept()) {
                    assertThat(ConsoleClient.signedIn(stack).get("/jobs").uri()).hasPath("/jobs");
                    assertThat(waiting.get()).contains("does not answer");
                }
            }

            try (IdentityProvider provider = new IdentityProvider()) {
                provider.vouchFor("ada@example.org", "millrace-viewer");
                assertThat(console.get("/sign-in/sso").body()).contains("ada@example.org");
                assertThat(provider.clientLogin()).isNull();
            }
        }
    }

    @Nested
    class Partitions extends SystemTest {
        Partitions() {
            super(operated);
        }

        @Test
        void aTopicWithManyPartitionsGetsAllItsRecordsInTheFirst() throws IOException {
            Topics topics = Topics.fromInside(stack);
            apply("{kind: Subscription, name: ${NAME}, extract: [{file: absent.csv, as: absent}]}");

            ended(start(name), JobState.FAILED);

            eventually()
                    .untilAsserted(() -> assertThat(topics.read(Topics.COMPLETED))
                            .anyMatch(record -> record.key().equals(name))
                            .allMatch(record -> record.partition() == 0));
        }
    }
}
