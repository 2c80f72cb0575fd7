package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.stage.Extraction;
import dev.millrace.testing.Requests;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only the whole data counts as an extract's rows. */
class HttpAnswersTest extends FileTest {
    private static final String JSON = "Content-Type: application/json";
    private static final String CSV = "Content-Type: text/csv";

    private final Map<String, byte[]> answers = new ConcurrentHashMap<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();

    @AutoClose
    private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());

    /** A server of its own, since these answers include some that a library would not send. */
    HttpAnswersTest() throws IOException {
        new Thread(() -> {
                    while (!server.isClosed()) {
                        try (Socket call = server.accept()) {
                            List<String> head = new BufferedReader(new InputStreamReader(call.getInputStream(), UTF_8))
                                    .lines()
                                    .takeWhile(line -> !line.isEmpty())
                                    .toList();
                            asked.add(String.join("\n", head));
                            call.getOutputStream()
                                    .write(answers.getOrDefault(head.get(0).split(" ")[1], answer(404, "")));
                        } catch (IOException closed) {
                            return;
                        }
                    }
                })
                .start();
    }

    @Test
    void pagesAreFollowedWithTheSameHeadersIntoOnePart() {
        serve(
                "/orders",
                200,
                "[{\"id\": 1}]",
                JSON,
                "Link: </api/orders?p=9>; rel=\"last\"",
                "Link: <?p=1>; title=\"a, rel=next\"; rel=prev, <orders?p=2,x>; REL=\"start NEXT\"");
        serve("/orders?p=2,x", 200, "[]", JSON, "Link: <%s/orders?p=3>; rel=next".formatted(url()));
        serve("/orders?p=3", 200, "[{\"late\": \"x\", \"id\": 2}]", JSON, "Link: <?p=4>; rel=next");
        serve("/orders?p=4", 204, "");

        Extraction all = run(fetching("http: /orders, headers: {X-Day: '{{day}}'}"));

        assertThat(csv(all)).isEqualTo("id,late\n1,\n2,x\n");
        assertThat(all.dataset().parts()).hasSize(1);
        assertThat(asked).hasSize(4).allMatch(head -> head.contains("X-Day: mon") && head.contains("X-Key: k-1"));
    }

    @Test
    void aPreviewStopsAtItsLimit() {
        serve("/a.csv", 200, "n\n1\n2\n", CSV, "Link: <?p=2>; rel=next");
        serve("/a.csv?p=2", 200, "n\n3\n4\n", CSV, "Link: <?p=3>; rel=next");

        assertThat(csv(run(fetching("http: /a.csv").preview(3)))).isEqualTo("n\n1\n2\n3\n");
        assertThat(asked).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({
        "/api/a.csv, HTTP_INCOMPLETE, 2",
        "/elsewhere/a.csv, HTTP_REDIRECT, 1",
        "../a.csv, HTTP_REDIRECT, 1",
        "gone.csv, HTTP_NOT_FOUND, 2",
        "error, UNSUPPORTED_FILE, 2"
    })
    void aNextPageThatCannotBeHadFailsEvenIfTheExtractMayBeSkipped(String next, String code, int requests) {
        serve("/a.csv", 200, "n\n1\n", CSV, "Link: <%s>; rel=next".formatted(next));
        serve("/error", 200, "{\"error\": 1}", JSON);

        assertThat(codeOf("http: /a.csv, ifMissing: skip")).isEqualTo(code);
        assertThat(asked).hasSize(requests);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /a.csv | 202 | text/csv         | status\\npending\\n         |                          | HTTP_INCOMPLETE
            /a.csv | 206 | text/csv         | id\\n1\\n                   |                          | HTTP_INCOMPLETE
            /a.csv | 204 | text/csv         | ``                          | format: {header: false}  | EMPTY_FILE
            /a.csv | 200 | application/json | {"error": "quota"}          |                          | UNSUPPORTED_FILE
            /a.csv | 200 | text/csv         | {"a":"b",\\n"c":"d"}        |                          | UNSUPPORTED_FILE
            /a.csv | 200 | text/plain       | Quota used up               |                          | UNSUPPORTED_FILE
            /a.csv | 200 | application/xml  | <fault>\\nquota\\n</fault>  |                          | UNSUPPORTED_FILE
            /a     | 200 | application/json | "quota"                     | format: {type: csv}      | UNSUPPORTED_FILE
            /a     | 200 | text/html        | <html>\\n<body>\\n          | format: {type: csv}      | UNSUPPORTED_FILE
            /a     | 200 | application/json | {"wait": 5}                 | headers: {Accept: text/csv} | UNSUPPORTED_FILE
            /a?format=csv | 200 | application/json | {"wait": 5}          |                          | UNSUPPORTED_FILE
            /a     | 200 | application/json | {"error": {"code": 7}}      |                          | HTTP_REFUSED
            /a     | 200 | application/json | {"message": "slow down"}    |                          | HTTP_REFUSED
            /a     | 200 | application/json | {"errors": [{"id": 1}]}     |                          | HTTP_REFUSED
            /a     | 200 | application/json | {"data": [{"id": 1}], "links": {"next": "/b"}} |       | HTTP_INCOMPLETE
            /a     | 200 | application/json | {"has_more": true, "data": [{"id": 1}]} |              | HTTP_INCOMPLETE
            /a     | 200 | application/json | {"errorCode": "QUOTA", "errorDescription": "used up"} | format: {records: .} | HTTP_REFUSED
            /a     | 200 | application/json | [{"errorCode": "X", "message": "Session expired"}] |   | HTTP_REFUSED
            /a     | 200 | application/json | {"fault": "quota"}          |                          | AMBIGUOUS_FILE
            /a     | 200 | application/json | {"data": null, "count": 0}  |                          | AMBIGUOUS_FILE
            /a     | 200 | application/json | {"data": [], "count": 0}    |                          | AMBIGUOUS_FILE
            /a     | 200 | application/json | {"data": [], "count": 0}    | format: {records: data}  | EMPTY_FILE
            """)
    void anAnswerThatIsNotTheWholeDataFails(
            String path, int status, String type, String body, @Nullable String option, String code) {
        serve(path, status, body.replace("\\n", "\n"), "Content-Type: " + type);

        assertThat(codeOf("http: '%s', %s".formatted(path, requireNonNullElse(option, "keep: true"))))
                .isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text/csv             | id\\n                                  |                     | 0
            text/plain           | id,n\\n                                |                     | 0
            text/html            | id\\n1\\n                              | format: {type: csv} | 1
            application/json     | id\\n1\\n                              | format: {type: csv} | 1
            text/plain           | [id],[n]\\n1,2\\n                      |                     | 1
            application/json     | {"id": 1, "next": 2, "error": null}    | format: {records: .} | 1
            application/json     | {"total": 50, "lines": [{"id": 1}]}    | format: {records: .} | 1
            application/json     | [{"errorCode": "X", "message": "a"}]   | format: {type: jsonl} | 1
            application/json     | [{"code": "X", "title": "a"}]          |                     | 1
            application/json     | {"data": [{"id": 1}], "total": 1, "total_pages": 1, "offset": 0, "links": [{"rel": "self"}]} | format: {records: data} | 1
            application/json     | {"data": [{"id": 1}], "last": true, "after": "x"} | format: {records: data} | 1
            application/json     | [{"id": 1, "error": "a value"}]        |                     | 1
            application/x-ndjson | {"id": 1, "error": "a value"}          |                     | 1
            application/json     | {"data": [{"id": 1}, {"id": 2}], "next": null} | format: {records: data} | 2
            application/json     | {"data": [{"id": 1}], "nextCursor": "x", "hasMore": false} | format: {records: data} | 1
            """)
    void dataThatOnlyResemblesSuchAnAnswerIsRead(String type, String body, @Nullable String option, int rows) {
        serve("/a", 200, body.replace("\\n", "\n"), "Content-Type: " + type);

        assertThat(run(fetching("http: /a, " + requireNonNullElse(option, "keep: true")))
                        .dataset()
                        .rows())
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "total": 50, "page": 1                     | X-Page: 1           | total
            "total_pages": 25                          | X-Page: 1           | total_pages
            "isLast": false                            | X-Page: 1           | isLast
            "last": false                              | X-Page: 1           | last
            "offset": "itrXYZ"                         | X-Page: 1           | offset
            "links": [{"rel": "next", "href": "?p=2"}] | X-Page: 1           | links
            "meta": {"after": "abc"}                   | X-Page: 1           | after
            "page": 1                                  | X-Next-Page: 2      | X-Next-Page
            "page": 1                                  | X-Total-Count: 50   | X-Total-Count
            "page": 1                                  | X-WP-TotalPages: 25 | X-WP-TotalPages
            "page": 1                                  | Content-Range: 0-1/50 | Content-Range
            """)
    void aFirstPageFailsUnlessItIsAllThatIsWanted(String beside, String header, String sign) {
        serve("/a", 200, "{\"data\": [{\"id\": 1}, {\"id\": 2}], %s}".formatted(beside), JSON, header);
        String extract = "http: /a, format: {records: data}";

        assertThat(catchThrowableOfType(Failure.class, () -> run(fetching(extract))))
                .hasMessageContainingAll("under '%s' that there is more".formatted(sign), "onePage: true");
        assertThat(csv(run(fetching(extract + ", onePage: true")))).isEqualTo("id\n1\n2\n");
    }

    @Test
    void aTotalCountsTheRowsOfAllPagesAndNotThoseOfAPreview() {
        String total = "X-Total-Count: 2";
        serve("/a", 200, "{\"data\": [{\"id\": 1}], \"total\": 2}", JSON, total, "Link: <?p=2>; rel=next");
        serve("/a?p=2", 200, "{\"data\": [{\"id\": 2}], \"total\": 2, \"after\": 1}", JSON, total, "X-Next-Page:");
        serve("/a.csv", 200, "id\n1\n2\n", CSV, total);

        assertThat(csv(run(fetching("http: /a, format: {records: data}")))).isEqualTo("id\n1\n2\n");
        assertThat(csv(run(fetching("http: /a, format: {records: data}, onePage: true"))))
                .isEqualTo("id\n1\n");
        assertThat(csv(run(fetching("http: /a.csv")))).isEqualTo("id\n1\n2\n");
        assertThat(csv(run(fetching("http: /a.csv").preview(1)))).isEqualTo("id\n1\n");
    }

    @Test
    void aRangeMustReachTheEnd() {
        serve("/some", 200, "[{\"id\": 1}]", JSON, "Content-Range: 0-0/2");
        serve("/all", 200, "[{\"id\": 1}]", JSON, "Content-Range: 0-0/1");

        assertThat(codeOf("http: /some")).isEqualTo("HTTP_INCOMPLETE");
        assertThat(csv(run(fetching("http: /all")))).isEqualTo("id\n1\n");
    }

    @Test
    void noContentMayBeSkipped() {
        serve("/a.csv", 204, "");

        assertThat(run(fetching("http: /a.csv, ifMissing: skip")).skipped()).isTrue();
    }

    @Test
    void anAnswerOfNoStatedLengthMustEndItsLastLine() {
        answers.put("/api/cut.csv", "HTTP/1.0 200 OK\r\n\r\nid,amount\n1,10".getBytes(UTF_8));
        answers.put("/api/whole.csv", "HTTP/1.0 200 OK\r\n\r\nid,amount\n1,1007\n".getBytes(UTF_8));

        assertThat(codeOf("http: /cut.csv")).isEqualTo("UNAVAILABLE");
        assertThat(csv(run(fetching("http: /whole.csv")))).isEqualTo("id,amount\n1,1007\n");
    }

    @Test
    void theAnswersCharsetCountsUnlessTheExtractNamesOne() {
        serve("/a.csv", 200, "n\nÃ©\n", CSV + "; charset=\"ISO-8859-1\"");
        serve("/a", 200, "[{\"n\": \"é\"}]", JSON + ";Charset=windows-1252");
        serve("/odd.csv", 200, "n\n1\n", CSV + "; charset=none");

        assertThat(csv(run(fetching("http: /a.csv")))).isEqualTo("n\nÃ©\n");
        assertThat(csv(run(fetching("http: /a.csv, format: {encoding: UTF-8}"))))
                .isEqualTo("n\né\n");
        assertThat(csv(run(fetching("http: /a")))).isEqualTo("n\né\n");
        assertThat(codeOf("http: /odd.csv")).isEqualTo("INVALID_ENCODING");
    }

    private void serve(String path, int status, String body, String... headers) {
        answers.put("/api" + path, answer(status, body, headers));
    }

    private static byte[] answer(int status, String body, String... headers) {
        return "HTTP/1.1 %s X\r\nConnection: close\r\nContent-Length: %s\r\n%s\r\n%s"
                .formatted(
                        status,
                        body.length(),
                        Stream.of(headers).map(header -> header + "\r\n").collect(joining()),
                        body)
                .getBytes(ISO_8859_1);
    }

    private String url() {
        return "http://127.0.0.1:%s/api".formatted(server.getLocalPort());
    }

    private Requests fetching(String fields) {
        return job(
                "connection: web, " + fields,
                new HttpConnection("web", null, null, url(), Map.of("X-Key", new Secret("k-1"))));
    }

    private String codeOf(String fields) {
        return catchThrowableOfType(Failure.class, () -> run(fetching(fields)))
                .code()
                .name();
    }
}
