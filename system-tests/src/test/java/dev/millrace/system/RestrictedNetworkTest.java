package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.testing.Processes;
import dev.millrace.testing.TestReceiver;
import dev.millrace.testing.TestS3;
import io.minio.MinioClient;
import io.minio.StatObjectArgs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stack that reaches its store under a role, encrypts there, and calls out through a proxy. */
class RestrictedNetworkTest {
    @Test
    void theSettingsOfTheStoreAndTheProxyTakeEffect(@TempDir Path folder) throws Exception {
        assumeTrue(Processes.isOnPath("minio"), "S3Proxy has no token service and no encryption");
        String bucket = TestS3.newBucket();
        try (TestReceiver proxy = new TestReceiver();
                TestReceiver erp = new TestReceiver()) {
            Map<String, String> settings = new HashMap<>(Stack.store(TestS3.endpoint(), bucket));
            settings.putAll(Map.of(
                    "MILLRACE_STORE_ROLE_ARN", "arn:aws:iam::123456789012:role/store",
                    "MILLRACE_STORE_STS_ENDPOINT", TestS3.endpoint(),
                    "MILLRACE_STORE_ENCRYPTION", "s3",
                    "MILLRACE_PROXY_URL", proxy.url(),
                    "MILLRACE_PROXY_USER", "export",
                    "MILLRACE_PROXY_PASSWORD", "proxy-password"));
            // Only the receiver goes by the name that is not excepted.
            settings.put("MILLRACE_PROXY_EXCEPT", "127.0.0.1,*.corp.example");
            String url = erp.url().replace("127.0.0.1", "localhost");
            proxy.answer(407);

            try (Stack stack = Stack.start(folder, settings)) {
                SystemTest steps = new SystemTest(stack) {};
                steps.upload("in.csv", "id\n1\n");
                steps.apply("""
                        {kind: Connection, name: erp, type: http, url: '%s'}
                        ---
                        kind: Subscription
                        name: push
                        extract: [{file: in.csv, connection: files, as: input}]
                        publish: {to: [{connection: erp, path: /rows}]}
                        """.formatted(url));
                steps.run("push");
                assertThat(stack.logs()).doesNotContain("proxy-password");
            }

            assertThat(proxy.calls()).extracting(TestReceiver.Call::line).containsOnly("POST " + url + "/rows");
            assertThat(proxy.calls().get(1).header("Proxy-Authorization")).startsWith("Basic ");
            assertThat(erp.calls()).isEmpty();
        }
        try (MinioClient client = MinioClient.builder()
                .endpoint(TestS3.endpoint())
                .credentials(TestS3.ACCESS_KEY, TestS3.SECRET_KEY)
                .build()) {
            assertThat(client.statObject(StatObjectArgs.builder()
                                    .bucket(bucket)
                                    .object("files/in.csv")
                                    .build())
                            .headers()
                            .get("x-amz-server-side-encryption"))
                    .isEqualTo("AES256");
        }
    }
}
