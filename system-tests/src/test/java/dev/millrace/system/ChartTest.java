package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testing.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartTest {
    private static final List<String> WORKERS = List.of("extract", "transform", "lookup", "publish");
    private static final List<String> SERVICES = List.of("config", "extract", "transform", "lookup", "publish");

    @BeforeEach
    void needsHelm() {
        assumeTrue(Processes.isOnPath("helm") || Processes.inCi(), "helm is not on the PATH");
    }

    @Test
    void passesLint() throws IOException {
        assertThat(Chart.helm(List.of("lint", "--strict"))).contains("0 chart(s) failed");
    }

    @Test
    void byDefaultEveryServiceIsReplicatedProbedLimitedAndConfined() throws IOException {
        Chart chart = Chart.with();

        assertThat(chart.objects())
                .extracting(object -> object.get("kind").asText())
                .containsOnly("Deployment", "Service", "PodDisruptionBudget", "NetworkPolicy");
        for (String service : SERVICES) {
            JsonNode deployment = chart.all("Deployment").get(service);
            JsonNode labels = deployment.at("/spec/template/metadata/labels");
            JsonNode container = chart.pod(service).at("/containers/0");
            assertThat(deployment.at("/spec/replicas").asInt()).isEqualTo(2);
            assertThat(chart.all("PodDisruptionBudget").get(service).at("/spec/selector/matchLabels"))
                    .isEqualTo(labels);
            assertThat(chart.all("NetworkPolicy").get(service).at("/spec/podSelector/matchLabels"))
                    .isEqualTo(labels);
            assertThat(chart.pod(service).at("/securityContext/runAsNonRoot").asBoolean())
                    .isTrue();
            assertThat(container.at("/securityContext/readOnlyRootFilesystem").asBoolean())
                    .isTrue();
            assertThat(container.at("/resources/limits/memory").asText()).endsWith("Mi");
            assertThat(container.findValuesAsText("path"))
                    .containsExactly("/q/health/started", "/q/health/live", "/q/health/ready");
        }
    }

    @Test
    void aSecretReachesOnlyItsServiceAndOnlyByReference() throws IOException {
        Chart chart = Chart.with("existingSecret=vault");

        assertThat(chart.environment("config"))
                .containsEntry("MILLRACE_ADMIN_TOKEN", "vault/admin-token")
                .containsEntry("MILLRACE_CONTROL_PASSWORD", "vault/control-password");
        for (String worker : WORKERS) {
            assertThat(chart.environment(worker).keySet())
                    .noneMatch(name -> name.matches("MILLRACE_(CONTROL_.*|ADMIN_TOKEN)"));
        }
        assertThat(SERVICES)
                .filteredOn(service -> chart.environment(service).containsKey("MILLRACE_PSEUDONYM_KEY"))
                .containsExactly("extract");
        for (String service : SERVICES) {
            chart.environment(service)
                    .forEach((name, value) -> assertThat(value.startsWith("vault/"))
                            .as(name)
                            .isEqualTo(name.matches(".*_(KEYS?|PASSWORD|TOKEN|JAAS_CONFIG)")));
        }
    }

    @Test
    void kafkaHasTlsAndSaslUnlessTheyAreTurnedOff() throws IOException {
        Chart own = Chart.with("caSecret=authorities", "kafka.caFile=kafka.pem");

        assertThat(own.environment("publish"))
                .containsEntry("KAFKA_SECURITY_PROTOCOL", "SASL_SSL")
                .containsEntry("KAFKA_SSL_TRUSTSTORE_LOCATION", "/etc/millrace/ca/kafka.pem");
        assertThat(own.pod("publish").findValuesAsText("mountPath")).contains("/etc/millrace/ca");
        assertThat(Chart.with("kafka.securityProtocol=PLAINTEXT")
                        .environment("publish")
                        .keySet())
                .noneMatch(name -> name.startsWith("KAFKA_SASL"));
        assertThatThrownBy(() -> Chart.with("kafka.caFile=kafka.pem")).hasMessageContaining("caSecret");
    }

    @Test
    void kedaOwnsTheWorkersReplicasAndCountsWaitingPlusRunningStages() throws IOException {
        Chart chart = Chart.with("autoscaling.enabled=true", "services.extract.slots=6");

        assertThat(chart.all("ScaledObject")).containsOnlyKeys(WORKERS);
        assertThat(SERVICES)
                .filteredOn(service ->
                        chart.all("Deployment").get(service).get("spec").has("replicas"))
                .containsExactly("config");
        JsonNode scaler = chart.all("ScaledObject").get("extract").get("spec");
        assertThat(scaler.at("/scaleTargetRef/name"))
                .isEqualTo(chart.all("Deployment").get("extract").at("/metadata/name"));
        assertThat(scaler.at("/triggers/0/metadata/threshold").textValue())
                .isEqualTo("6")
                .isEqualTo(chart.environment("extract").get("MILLRACE_WORKER_SLOTS"));
        assertThat(scaler.at("/triggers/0/metadata/query").asText())
                .contains(
                        "millrace_stages_waiting{",
                        "+ millrace_stages_running{",
                        "stage=\"extract\"",
                        "namespace=\"exports\"");
    }

    @Test
    void everyServiceBelongsToTheNamedInstallation() throws IOException {
        Chart chart = Chart.with("installation=staging");

        assertThat(SERVICES)
                .extracting(service -> chart.environment(service).get("MILLRACE_INSTALLATION"))
                .containsOnly("staging");
    }

    @Test
    void transformHasMemoryForAnEngineInEverySlot() throws IOException {
        Chart chart = Chart.with();
        int slots = Stream.of("MILLRACE_WORKER_SLOTS", "MILLRACE_WORKER_INTERACTIVE_SLOTS")
                .mapToInt(
                        name -> Integer.parseInt(chart.environment("transform").get(name)))
                .sum();

        assertThat(chart.pod("transform")
                        .at("/containers/0/resources/limits/memory")
                        .asText())
                .isEqualTo(slots * 1792 + 1024 + "Mi");
    }

    @Test
    void aWebIdentityTakesThePlaceOfTheStoresKeys() throws IOException {
        Chart chart = Chart.with(
                "store.identity=worker",
                "webIdentity.serviceAccount=exports",
                "webIdentity.stsEndpoint=https://sts.example.org");

        for (String service : SERVICES) {
            assertThat(chart.pod(service).get("serviceAccountName").asText()).isEqualTo("exports");
            assertThat(chart.environment(service))
                    .containsEntry("MILLRACE_STORE_IDENTITY", "worker")
                    .containsEntry("AWS_ENDPOINT_URL_STS", "https://sts.example.org")
                    .doesNotContainKeys("MILLRACE_STORE_ACCESS_KEY", "MILLRACE_STORE_SECRET_KEY");
        }
        assertThatThrownBy(() -> Chart.with("store.identity=worker")).hasMessageContaining("webIdentity.stsEndpoint");
    }

    @Test
    void aWorkerHasTimeToDrain() throws IOException {
        Chart chart = Chart.with("drainSeconds=900");

        assertThat(chart.environment("extract")).containsEntry("MILLRACE_WORKER_DRAIN", "900s");
        assertThat(chart.pod("extract").get("terminationGracePeriodSeconds").asInt())
                .isGreaterThan(910);
    }

    @Test
    void everyServiceKeepsItsTemporaryFilesOnItsScratchVolume() throws IOException {
        Chart chart = Chart.with();

        for (String service :
                Stream.concat(Stream.of("config"), WORKERS.stream()).toList()) {
            assertThat(chart.pod(service).at("/containers/0/volumeMounts").findValuesAsText("mountPath"))
                    .contains(chart.environment(service).get("MILLRACE_SCRATCH"));
            assertThat(chart.pod(service).at("/containers/0/args"))
                    .extracting(JsonNode::asText)
                    .containsSubsequence(
                            "-Djava.io.tmpdir=" + chart.environment(service).get("MILLRACE_SCRATCH"), "-jar");
        }
    }

    @Test
    void aWorkerTakesNoCallsButTheScrapers() throws IOException {
        assertThat(Chart.with().all("NetworkPolicy").get("extract").at("/spec/ingress"))
                .singleElement()
                .asString()
                .contains("monitoring");
        assertThat(Chart.with("networkPolicy.scrapers=null")
                        .all("NetworkPolicy")
                        .get("extract")
                        .at("/spec/ingress"))
                .isEmpty();
    }

    @Test
    void aServicesOwnSettingsStayWithIt() throws IOException {
        Chart chart = Chart.with(
                "env.QUARKUS_LOG_LEVEL=WARN",
                "services.config.env.QUARKUS_LOG_LEVEL=DEBUG",
                "services.config.secretEnv.QUARKUS_MAILER_PASSWORD=smtp");

        assertThat(chart.environment("config"))
                .containsEntry("QUARKUS_LOG_LEVEL", "DEBUG")
                .containsEntry("QUARKUS_MAILER_PASSWORD", "millrace/smtp");
        assertThat(chart.environment("extract"))
                .containsEntry("QUARKUS_LOG_LEVEL", "WARN")
                .doesNotContainKey("QUARKUS_MAILER_PASSWORD");
    }

    @Test
    void theIngressLeadsToTheApiOverTls() throws IOException {
        Chart chart = Chart.with("ingress.enabled=true", "ingress.host=exports.example.org");

        JsonNode ingress = chart.all("Ingress").get("config").get("spec");
        assertThat(ingress.at("/tls/0/hosts/0").asText()).isEqualTo("exports.example.org");
        assertThat(ingress.findValue("service").get("name"))
                .isEqualTo(chart.all("Service").get("config").at("/metadata/name"));
        assertThatThrownBy(() -> Chart.with("ingress.enabled=true")).hasMessageContaining("ingress.host");
    }

    @Test
    void singleSignOnReturnsThroughTheIngressAndIsConfigServicesAlone() throws IOException {
        String issuer = "oidc.issuer=https://id.example.org";
        Chart chart = Chart.with(issuer, "ingress.enabled=true", "ingress.host=exports.example.org");

        assertThat(chart.environment("config"))
                .containsEntry("MILLRACE_OIDC_ISSUER", "https://id.example.org")
                .containsEntry("MILLRACE_OIDC_SCOPES", "email profile")
                .doesNotContainKey("MILLRACE_OIDC_AUDIENCE")
                .containsEntry("MILLRACE_OIDC_CLIENT_SECRET", "millrace/oidc-client-secret")
                .containsEntry("MILLRACE_OIDC_CONSOLE_URL", "https://exports.example.org");
        assertThat(chart.environment("lookup").keySet()).noneMatch(name -> name.contains("OIDC"));
        assertThat(Chart.with().environment("config").keySet()).noneMatch(name -> name.contains("OIDC"));
        assertThat(Chart.with(issuer, "oidc.clientSecretEntry=").environment("config"))
                .containsKey("MILLRACE_OIDC_ISSUER")
                .doesNotContainKeys("MILLRACE_OIDC_CLIENT_SECRET", "MILLRACE_OIDC_CONSOLE_URL");
    }

    @ParameterizedTest
    @CsvSource({
        "autoscalling.enabled=true, autoscalling",
        "services.extrct.replicas=3, extrct",
        "services.extract.slots=0, slots",
        "services.lookup.heap=2Gi, heap",
        "kafka.securityProtocol=sasl_ssl, securityProtocol",
        "installation=my/own, installation",
        "drainSeconds=2m, drainSeconds"
    })
    void aMistakenValueIsRefusedByName(String value, String name) {
        assertThatThrownBy(() -> Chart.with(value)).hasMessageContaining(name);
    }

    @Test
    void aLargeNumberStaysAsItWasWritten(@TempDir Path folder) throws IOException {
        Path values = Files.writeString(folder.resolve("values.yaml"), "env: {LIMIT: 10000000}");

        assertThat(Chart.helm(List.of("template", "--values=" + values))).contains("value: \"10000000\"");
    }

    @Test
    void monitoringBringsTheRulesAndTheDashboard() throws IOException {
        Chart chart = Chart.with("monitoring.enabled=true", "monitoring.labels.release=prometheus");

        assertThat(chart.all("PodMonitor")
                        .get("monitoring")
                        .at("/metadata/labels/release")
                        .asText())
                .isEqualTo("prometheus");
        assertThat(chart.all("PrometheusRule").get("monitoring").findValuesAsText("alert"))
                .contains("MillraceNoWorker");
        assertThat(Chart.FOLDER.resolve("files/dashboard.json"))
                .hasContent(chart.all("ConfigMap")
                        .get("monitoring")
                        .at("/data/millrace.json")
                        .asText());
    }
}
