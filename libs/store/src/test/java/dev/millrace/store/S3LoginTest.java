package dev.millrace.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.secret.Secret;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestS3;
import io.minio.CreateMultipartUploadArgs;
import io.minio.MinioAsyncClient;
import io.minio.Signer;
import io.minio.StatObjectArgs;
import io.minio.credentials.Credentials;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against MinIO. What it has no means for, a token service on loopback adds: it hands out MinIO's credentials. */
class S3LoginTest {
    private static final String ROLE = "arn:aws:iam::123456789012:role/exports";
    private static final Secret KEY = new Secret(TestS3.SECRET_KEY);

    private final String bucket = TestS3.newBucket();
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final List<Credentials> granted = new CopyOnWriteArrayList<>();
    private final HttpServer sts = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String stsEndpoint = "http://127.0.0.1:" + sts.getAddress().getPort();
    private final Path tokenFile;
    private final Map<String, String> identity;
    private volatile int status = 200;
    private volatile Duration life = Duration.ofHours(1);

    S3LoginTest(@TempDir Path folder) throws IOException {
        tokenFile = Files.writeString(folder.resolve("token"), "first-token\n");
        identity = Map.of(
                "AWS_WEB_IDENTITY_TOKEN_FILE",
                tokenFile.toString(),
                "AWS_ENDPOINT_URL_STS",
                stsEndpoint,
                "AWS_ROLE_ARN",
                "worker-role");
        identity.forEach(System::setProperty);
        sts.createContext("/", this::answer);
        sts.start();
    }

    @BeforeEach
    void needMinio() {
        assumeTrue(Processes.isOnPath("minio"), "S3Proxy has no token service and no encryption");
    }

    @AfterEach
    void stop() {
        identity.keySet().forEach(System::clearProperty);
        sts.stop(0);
    }

    @Test
    void temporaryKeysWorkOnlyWithTheirToken() {
        Credentials keys = fromMinio();
        Secret secret = new Secret(keys.secretKey());

        assertWorks(new S3Login(keys.accessKey(), secret, new Secret(keys.sessionToken()), null, null, null, null));
        assertThatThrownBy(() -> store(S3Login.keys(keys.accessKey(), secret)).list(""))
                .isInstanceOf(LoginRefused.class)
                .hasMessageContaining("session token");
    }

    @Test
    void keysAssumeARole() {
        assertWorks(new S3Login(TestS3.ACCESS_KEY, KEY, null, null, ROLE, "partner-7", TestS3.endpoint()));

        assertThatThrownBy(() -> store(new S3Login(
                                TestS3.ACCESS_KEY, new Secret("wrong"), null, null, ROLE, null, TestS3.endpoint()))
                        .stat("a"))
                .isInstanceOf(LoginRefused.class)
                .hasMessageContainingAll("token service", "AccessDenied");
    }

    @Test
    void theWorkersIdentityAssumesARoleWithItsExternalId() {
        assertWorks(new S3Login(null, null, null, S3Login.Identity.WORKER, ROLE, "partner-7", stsEndpoint));

        assertThat(asked).hasSize(2);
        assertThat(asked.get(0))
                .contains("Action=AssumeRoleWithWebIdentity", "WebIdentityToken=first-token", "RoleArn=worker-role");
        assertThat(asked.get(1)).contains("Action=AssumeRole&", "ExternalId=partner-7", "signed: true");
    }

    @Test
    void credentialsAreRenewedWithinAnUploadFromTheNewestToken() {
        life = Duration.ofSeconds(1);
        ObjectStore store = store(worker());

        store.write("long", out -> {
            out.write(new byte[9 << 20]);
            Files.writeString(tokenFile, "second-token");
            // Their time is really over at the end.
            LockSupport.parkNanos(life.toNanos());
        });

        assertThat(asked).first().asString().contains("first-token");
        assertThat(asked).last().asString().contains("second-token");
        assertThat(store.stat("long").orElseThrow().bytes()).isEqualTo(9 << 20);
    }

    @Test
    void anOutageOfTheTokenServiceMattersOnlyOnceTheCredentialsHaveRunOut() {
        MovingClock clock = new MovingClock();
        Renewed renewed = new Renewed(new WorkerIdentity(), clock);
        Credentials first = renewed.fetch();
        status = 503;

        clock.ahead = Duration.ofMinutes(40);
        assertThat(List.of(renewed.fetch(), renewed.fetch())).containsOnly(first);
        assertThat(asked).hasSize(2);
        clock.ahead = Duration.ofMinutes(61);
        assertThatThrownBy(renewed::fetch)
                .hasFieldOrPropertyWithValue("code", CommonError.STORE_UNAVAILABLE)
                .hasMessageNotContaining("first-token");
    }

    @Test
    void theWorkersIdentityServesOnlyWhoAsksForIt() {
        assertThatThrownBy(() -> store(new S3Login("key", null, null, null, null, null, null)))
                .hasMessageContaining("secretKey");
        assertThatThrownBy(() -> store(S3Login.keys("key", new Secret("wrong"))).list(""))
                .isInstanceOf(LoginRefused.class);

        assertThat(asked).isEmpty();
    }

    @Test
    void aWorkerWithNoTokenSaysSo() {
        System.setProperty("AWS_WEB_IDENTITY_TOKEN_FILE", "");

        assertThatThrownBy(() -> store(worker()).list("")).hasMessageContaining("AWS_WEB_IDENTITY_TOKEN_FILE");
    }

    @ParameterizedTest
    @CsvSource({"S3, , AES256", "KMS, " + TestS3.KMS_KEY + ", aws:kms"})
    void objectsAreEncryptedHoweverTheyAreMade(S3Writes.Encryption encryption, String kmsKey, String stated)
            throws Exception {
        ObjectStore store = new S3Store(new Bucket(
                TestS3.endpoint(),
                "us-east-1",
                bucket,
                S3Login.keys(TestS3.ACCESS_KEY, KEY),
                new S3Writes(encryption, kmsKey, "private")));
        store.write("put", out -> out.write(1));
        store.write("multipart", out -> out.write(new byte[9 << 20]));
        store.write("staged", out -> out.write(1));
        store.move("staged", "copy");

        for (String key : List.of("put", "multipart", "copy")) {
            assertThat(minio().statObject(StatObjectArgs.builder()
                                    .bucket(bucket)
                                    .object(key)
                                    .build())
                            .join()
                            .headers()
                            .get("x-amz-server-side-encryption"))
                    .isEqualTo(stated);
        }
    }

    @Test
    void theUploadOfAKilledWorkerIsDiscarded() throws IOException {
        minio().createMultipartUpload(CreateMultipartUploadArgs.builder()
                        .bucket(bucket)
                        .object("in/.a b.part")
                        .build())
                .join();
        S3OpenUploads open = new S3OpenUploads(minio(), bucket, "in/.a b.part");
        assertThat(open.ids()).hasSize(1);

        store(S3Login.keys(TestS3.ACCESS_KEY, KEY)).discard("in/.a b.part");

        assertThat(open.ids()).isEmpty();
    }

    private void assertWorks(S3Login login) {
        ObjectStore store = store(login);
        store.write("a", out -> out.write(1));
        store.move("a", "b");
        assertThat(store.list("")).extracting(ObjectStore.Entry::key).containsExactly("b");
    }

    private ObjectStore store(S3Login login) {
        return new S3Store(new Bucket(TestS3.endpoint(), "us-east-1", bucket, login, S3Writes.PLAIN));
    }

    private static S3Login worker() {
        return new S3Login(null, null, null, S3Login.Identity.WORKER, null, null, null);
    }

    private static MinioAsyncClient minio() {
        return MinioAsyncClient.builder()
                .endpoint(TestS3.endpoint())
                .region("us-east-1")
                .credentials(TestS3.ACCESS_KEY, TestS3.SECRET_KEY)
                .build();
    }

    private static Credentials fromMinio() {
        return new TokenService(TestS3.endpoint())
                .assumeRole(new Credentials(TestS3.ACCESS_KEY, TestS3.SECRET_KEY, null, null), "us-east-1", ROLE, null);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        String request =
                "%s %s signed: %s".formatted(exchange.getRequestURI(), form, isSignedWithTheLastGrant(exchange, form));
        asked.add(request);
        Credentials keys = fromMinio();
        granted.add(keys);
        byte[] body = """
                <%1$sResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/"><%1$sResult><Credentials>
                <AccessKeyId>%2$s</AccessKeyId><SecretAccessKey>%3$s</SecretAccessKey><SessionToken>%4$s</SessionToken>
                <Expiration>%5$s</Expiration></Credentials></%1$sResult></%1$sResponse>""".formatted(
                        request.contains("WithWebIdentity") ? "AssumeRoleWithWebIdentity" : "AssumeRole",
                        keys.accessKey(),
                        keys.secretKey(),
                        keys.sessionToken(),
                        Instant.now().plus(life).truncatedTo(ChronoUnit.SECONDS))
                .getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private boolean isSignedWithTheLastGrant(HttpExchange exchange, String form) throws IOException {
        if (!exchange.getRequestHeaders().containsKey("Authorization")) {
            return false;
        }
        Credentials keys = granted.get(granted.size() - 1);
        Request.Builder expected =
                new Request.Builder().url(stsEndpoint).post(RequestBody.create(form.getBytes(UTF_8)));
        Stream.of("Host", "X-Amz-Date", "X-Amz-Security-Token")
                .forEach(name ->
                        expected.header(name, exchange.getRequestHeaders().getFirst(name)));
        try {
            return keys.sessionToken().equals(exchange.getRequestHeaders().getFirst("X-Amz-Security-Token"))
                    && Signer.signV4Sts(
                                    expected.build(),
                                    "us-east-1",
                                    keys.accessKey(),
                                    keys.secretKey(),
                                    Sha256.of(form.getBytes(UTF_8)))
                            .header("Authorization")
                            .equals(exchange.getRequestHeaders().getFirst("Authorization"));
        } catch (MinioException e) {
            throw new IOException(e);
        }
    }

    private static final class MovingClock extends Clock {
        private Duration ahead = Duration.ZERO;

        @Override
        public Instant instant() {
            return Instant.now().plus(ahead);
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }
}
