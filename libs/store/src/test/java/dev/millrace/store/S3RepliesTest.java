package dev.millrace.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.secret.Secret;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Replies that AWS documents and that a local server can't be made to give. */
class S3RepliesTest {

    private static final Reply STARTED = new Reply(
            200,
            "<InitiateMultipartUploadResult><Bucket>lake</Bucket><Key>b</Key><UploadId>u</UploadId></InitiateMultipartUploadResult>");
    private static final Reply COPIED_PART = new Reply(
            200,
            "<CopyPartResult><ETag>e</ETag><LastModified>2027-01-02T03:04:05.000Z</LastModified></CopyPartResult>");

    private record Reply(int status, String body) {}

    private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> protectedRequests = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ObjectStore store;
    private volatile long objectBytes = 1;

    S3RepliesTest() throws IOException {
        server.createContext("/", this::answer);
        server.start();
        store = new S3Store(new Bucket(
                "http://127.0.0.1:" + server.getAddress().getPort(),
                "us-east-1",
                "lake",
                S3Login.keys("key", new Secret("secret")),
                new S3Writes(S3Writes.Encryption.KMS, "alias/k", "bucket-owner-full-control")));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aListingGoesOnPastEmptyPages() {
        replies.addAll(List.of(page("1", "a%2B1+2"), page("2"), page("3"), page("", "b")));

        assertThat(store.list("")).extracting(ObjectStore.Entry::key).containsExactly("a+1 2", "b");
        assertThat(requests).last().asString().contains("continuation-token=3");
    }

    @Test
    void aWalkAsksOnlyForThePagesThatAreUsed() {
        replies.add(page("1", "in/b", "in/c"));

        assertThat(store.walk("in", "in/a").limit(2).toList()).hasSize(2);
        assertThat(requests).singleElement().asString().contains("start-after=in%2Fa");
    }

    @Test
    void aLargeFolderIsAskedOnlyForTheWantedNames() {
        replies.addAll(List.of(page("1", "in/0", "in/1"), page(""), page("", "in/orders.csv")));

        assertThat(store.names("in", new Prefixes(List.of("manifest.json", "orders.csv"))))
                .containsOnly("orders.csv");
        assertThat(requests).hasSize(3).noneMatch(request -> request.contains("continuation-token"));
        assertThat(requests).last().asString().contains("prefix=in%2Forders.csv");
    }

    @Test
    void aListingThatCannotGoOnIsRefused() {
        replies.add(new Reply(
                200, "<ListBucketResult><Name>lake</Name><IsTruncated>true</IsTruncated></ListBucketResult>"));

        assertThatThrownBy(() -> store.list("")).hasMessageContaining("ListObjectsV2");
    }

    @Test
    void aRequestIsRepeatedWholeAfterAPassingError() {
        replies.addAll(List.of(error(503, "SlowDown"), error(500, "InternalError"), new Reply(200, "")));

        store.write("a", out -> out.write("rows".getBytes(UTF_8)));

        assertThat(requests).hasSize(3).containsOnly("PUT /lake/a rows");
    }

    @Test
    void aCopyThatFailsInsideA200KeepsItsSource() {
        replies.add(error(200, "InternalError"));

        assertThatThrownBy(() -> store.move("a", "b"))
                .hasFieldOrPropertyWithValue("code", CommonError.STORE_UNAVAILABLE);
        assertThat(requests).containsExactly("PUT /lake/b");
    }

    @Test
    void anObjectOfMoreThan5GbIsMovedInParts() {
        objectBytes = 6L << 30;
        replies.addAll(List.of(STARTED, COPIED_PART, COPIED_PART, new Reply(200, ""), new Reply(204, "")));

        store.move("a", "b");

        assertThat(requests)
                .filteredOn(request -> request.contains("partNumber"))
                .extracting(request -> request.replaceFirst(".* ", ""))
                .containsExactlyInAnyOrder("bytes=0-5368709119", "bytes=5368709120-6442450943");
        assertThat(requests).last().isEqualTo("DELETE /lake/a");
    }

    @Test
    void anObjectOfJust5GbIsMoved() {
        objectBytes = 5L << 30;
        replies.addAll(List.of(STARTED, COPIED_PART, new Reply(200, ""), new Reply(204, "")));

        store.move("a", "b");

        assertThat(requests).anyMatch(request -> request.endsWith(" bytes=0-5368709119"));
        assertThat(requests).last().isEqualTo("DELETE /lake/a");
    }

    @Test
    void completingAnUploadStatesEachPartsChecksumAgain() {
        replies.addAll(List.of(STARTED, new Reply(200, ""), new Reply(200, ""), new Reply(200, "")));

        store.write("b", S3RepliesTest::writeTwoParts);

        assertThat(requests).last().asString().contains("<ChecksumCRC32>y/Q5Jg==</ChecksumCRC32>");
    }

    @Test
    void anUploadWhosePartIsRefusedIsAborted() {
        replies.addAll(List.of(STARTED, error(403, "AccessDenied"), error(403, "AccessDenied"), new Reply(204, "")));

        assertThatThrownBy(() -> store.write("b", S3RepliesTest::writeTwoParts))
                .hasFieldOrPropertyWithValue("code", StoreError.ACCESS_DENIED);
        assertThat(requests).last().isEqualTo("DELETE /lake/b?uploadId=u");
    }

    @Test
    void eachCallThatMakesAnObjectHasTheHeadersThatAPolicyDemandsAndNoOther() {
        Reply done = new Reply(200, "");
        replies.addAll(List.of(done, STARTED, done, done, done));
        store.write("put", out -> out.write(1));
        store.write("multipart", S3RepliesTest::writeTwoParts);
        replies.addAll(List.of(new Reply(200, COPIED_PART.body().replace("CopyPart", "CopyObject")), done));
        store.move("a", "copy");
        objectBytes = 6L << 30;
        replies.addAll(List.of(STARTED, COPIED_PART, COPIED_PART, done, done));
        store.move("a", "large-copy");

        assertThat(protectedRequests)
                .isEqualTo(Stream.of("PUT /lake/put", "POST /lake/multipart", "PUT /lake/copy", "POST /lake/large-copy")
                        .map(call -> call + " aws:kms alias/k bucket-owner-full-control")
                        .toList());
    }

    @Test
    void tenThousandPartsHoldTheLargestObject() {
        LongSummaryStatistics parts =
                IntStream.range(0, 10_000).mapToLong(S3Upload::partBytes).summaryStatistics();

        assertThat(parts.getSum()).isGreaterThan(5L << 40);
        assertThat(List.of(parts.getMin(), parts.getMax())).allMatch(bytes -> bytes >= 5L << 20 && bytes <= 5L << 30);
    }

    @Test
    void aBucketInAnotherRegionIsTheUsersToFix() {
        replies.add(error(301, "PermanentRedirect"));

        assertThatThrownBy(() -> store.list(""))
                .hasFieldOrPropertyWithValue("code", StoreError.STORE_REFUSED)
                .hasMessageContaining("its region");
    }

    private static void writeTwoParts(OutputStream out) throws IOException {
        out.write(new byte[(int) S3Upload.partBytes(0)]);
        out.write("123456789".getBytes(UTF_8));
    }

    private static Reply error(int status, String code) {
        return new Reply(status, "<Error><Code>%s</Code><Message>No</Message></Error>".formatted(code));
    }

    private static Reply page(String nextToken, String... keys) {
        String contents = Stream.of(keys)
                .map(
                        "<Contents><Key>%s</Key><Size>1</Size><LastModified>2027-01-02T03:04:05.000Z</LastModified></Contents>"
                                ::formatted)
                .collect(Collectors.joining());
        return new Reply(200, """
                <ListBucketResult><Name>lake</Name><EncodingType>url</EncodingType><IsTruncated>%s</IsTruncated>
                <NextContinuationToken>%s</NextContinuationToken>%s</ListBucketResult>""".formatted(!nextToken.isEmpty(), nextToken, contents));
    }

    /** Every object exists. Any request but a HEAD is noted, and gets the next reply. */
    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("ETag", "e");
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.getResponseHeaders().set("Content-Length", Long.toString(objectBytes));

                exchange.getResponseHeaders().set("Last-Modified", "Sat, 02 Jan 2027 03:04:05 GMT");
                exchange.sendResponseHeaders(200, -1);
                return;
            }
            String content = requireNonNullElse(
                    exchange.getRequestHeaders().getFirst("x-amz-copy-source-range"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add("%s %s %s"
                    .formatted(exchange.getRequestMethod(), exchange.getRequestURI(), content)
                    .strip());
            String protection = Stream.of(
                            "x-amz-server-side-encryption", "x-amz-server-side-encryption-aws-kms-key-id", "x-amz-acl")
                    .map(exchange.getRequestHeaders()::getFirst)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(" "));
            if (!protection.isEmpty()) {
                protectedRequests.add("%s %s %s"
                        .formatted(
                                exchange.getRequestMethod(),
                                exchange.getRequestURI().getPath(),
                                protection));
            }
            Reply reply = replies.remove();
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/xml");
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
