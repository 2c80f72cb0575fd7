package dev.millrace.extract.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.extract.file.format.FileError;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.dataset.Column;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Extraction;
import dev.millrace.testing.Requests;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypesTest extends FileTest {
    private String extract(String value, String type, String format) {
        save("in.csv", "id|v\n1|%s\n".formatted(value));
        return "file: in.csv, types: {V: '%s'}, format: {delimiter: '|', %s}"
                .formatted(type, requireNonNullElse(format, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.234,50                     | numeric(10,2) | decimal: ','                         | 1234.50
            1.234                        | integer       | decimal: ','                         | 1234
            -1 234 567,5                 | numeric       | decimal: ','                         | -1234567.5
            1\u202f234,5                 | numeric       | decimal: ','                         | 1234.5
            ,5                           | numeric       | decimal: ','                         | 0.5
            1,5E+3                       | integer       | decimal: ','                         | 1500
            1,234.50                     | numeric       | decimal: .                           | 1234.50
            1'234.5                      | float         | decimal: .                           | 1234.5
            1.000                        | integer       | decimal: .                           | 1
            1.234                        | numeric       |                                      | 1.234
            007                          | integer       |                                      | 7
            Yes                          | boolean       |                                      | true
            ""                           | integer       |                                      | ``
            ""                           | text          |                                      | ""
            0000-00-00                   | date          |                                      | ``
            31.01.2027                   | date          | dateFormat: dd.MM.yyyy               | 2027-01-31
            1.2.2027                     | date          | dateFormat: dd.MM.yyyy               | 2027-02-01
            31.01.2027 9:05              | timestamp     | dateFormat: dd.MM.yyyy               | 2027-01-31 09:05:00
            2027-01-02                   | date          | dateFormat: dd.MM.yyyy               | 2027-01-02
            20270131                     | date          | dateFormat: yyyyMMdd                 | 2027-01-31
            20270131030405678            | timestamp     | dateFormat: yyyyMMddHHmmssfff        | 2027-01-31 03:04:05.678
            02-JAN-2027                  | date          | dateFormat: dd-MMM-yyyy              | 2027-01-02
            1/2/2027 12:05 am            | timestamp     | dateFormat: 'M/d/yyyy h:mm tt'       | 2027-01-02 00:05:00
            Saturday, 02 January 2027    | date          | dateFormat: D                        | 2027-01-02
            02.01.2027 03:04 +05:30      | timestamptz   | dateFormat: 'dd.MM.yyyy HH:mm zzz'   | 2027-01-01 21:34:00+00
            02.01.2027 03:04 -5          | timestamptz   | dateFormat: 'dd.MM.yyyy HH:mm z'     | 2027-01-02 08:04:00+00
            02.01.2027 03:04:05          | timestamp     | dateFormat: 'dd.MM.yyyy HH:mm:ss.FF' | 2027-01-02 03:04:05
            """)
    void aValueIsReadInTheFilesNotation(String value, String type, String format, String expected) {
        assertThat(read(extract(value, type, format))).isEqualTo("id,v\n1," + expected + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.23             | numeric       | decimal: ','           | format.decimal
            0.123            | numeric       | decimal: ','           | format.decimal
            1234.567         | numeric       | decimal: ','           | format.decimal
            1.23.456,7       | numeric       | decimal: ','           | format.decimal
            1.234 567        | numeric       | decimal: ','           | format.decimal
            1,234.50         | numeric       | decimal: ','           | format.decimal
            1,5              | numeric       | decimal: .             | format.decimal
            1,234            | numeric       |                        | format.decimal
            1.000            | integer       |                        | format.decimal
            1.230            | numeric(10,2) |                        | format.decimal
            1,239            | numeric(10,2) | decimal: ','           | another type
            01/02/2027       | date          |                        | format.dateFormat
            31.01.27         | date          | dateFormat: dd.MM.yyyy | format.dateFormat
            31.02.2027       | date          | dateFormat: dd.MM.yyyy | format.dateFormat
            2027131          | date          | dateFormat: yyyyMd     | format.dateFormat
            2027-01-13       | date          | dateFormat: yyyy-dd-MM | format.dateFormat
            maybe            | boolean       |                        | correct the value
            """)
    void aValueThatDoesNotFitIsNamedByItsPlace(String value, String type, String format, String wayOut) {
        Failure failure = refusal(extract(value, type, format));

        assertThat(failure.code()).isEqualTo(FileError.VALUE_DOES_NOT_FIT);
        assertThat(failure)
                .hasMessageStartingWith("in.csv, line 2: column 'v'")
                .hasMessageContaining(wayOut)
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource({
        "dd.MM.yy, century",
        "DD.MM.YYYY, letter case",
        "dd.mm.yyyy, letter case",
        "dd.MM.yyyy hh:mm, AM or PM",
        "x, no standard format"
    })
    void aDateFormatThatLeavesAGuessIsRefused(String format, String cause) {
        assertThatThrownBy(() -> job("file: in.csv, format: {dateFormat: '%s'}".formatted(format)))
                .hasMessageContaining(cause);
    }

    @Test
    void theDatasetHasTheTypesInAJobAndInAPreview() {
        save("a.csv", "Prices\n\nid,price\n1,2.5\n");
        save("b.csv", "id\n02\n");
        String extract = "file: '*.csv', types: {id: int, price: 'numeric(4,2)'}";

        for (Extraction extraction : List.of(run(job(extract)), run(job(extract).preview(5)))) {
            assertThat(csv(extraction)).isEqualTo("id,price\n1,2.50\n2,\n");
            assertThat(extraction.dataset().columns())
                    .extracting(Column::type)
                    .containsExactly("integer", "numeric(4,2)");
        }
    }

    @Test
    void anHttpExtractTakesTypesToo() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            byte[] body = "{\"total\": 1, \"data\": [{\"n\": \"1.234,5\"}]}".getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try {
            String web = "{kind: Connection, name: web, type: http, url: 'http://127.0.0.1:%s'}"
                    .formatted(server.getAddress().getPort());

            Extraction extraction = run(job(
                    "http: /day=1/in.json, connection: web, types: {n: numeric}, format: {decimal: ',', records: data}",
                    Requests.definition(web, HttpConnection.class)));

            assertThat(csv(extraction)).isEqualTo("n\n1234.5\n");
            assertThat(extraction.dataset().columns()).containsExactly(new Column("n", "numeric"));
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aColumnThatNoFileHasIsRefused() {
        save("in.csv", "id\n1\n");

        assertThat(refusal("file: in.csv, types: {ip: int}")).hasMessageContainingAll("no column 'ip'", "[id]");
    }

    @Test
    void aNumberThatIsStoredAsOneHasNoNotation() throws SQLException {
        save("in.jsonl", "{\"n\": 1.234, \"t\": \"1.234\", \"d\": 20270131}\n");
        saveParquet("in.parquet", "SELECT 1.234 AS n, '1.234' AS t, 20270131 AS d");

        for (String file : List.of("in.jsonl", "in.parquet")) {
            assertThat(read(
                            "file: %s, types: {n: numeric, t: numeric, d: date}, format: {decimal: ',', dateFormat: yyyyMMdd}"
                                    .formatted(file)))
                    .isEqualTo("n,t,d\n1.234,1234,2027-01-31\n");
        }
        assertThat(refusal("file: in.parquet, types: {n: int}"))
                .hasMessageStartingWith("in.parquet, row 1: column 'n'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"numeric", "double precision", "numeric(10,3)"})
    void amongSemicolonsAPointMayMarkThousands(String type) {
        save("in.csv", "id;n\n1;1.234\n");
        String extract = "file: in.csv, types: {n: '%s'}".formatted(type);

        assertThat(refusal(extract)).hasMessageContainingAll("line 2", "format.decimal");
        assertThat(read(extract + ", format: {decimal: '.'}")).isEqualTo("id,n\n1,1.234\n");
        assertThat(read(extract + ", format: {decimal: ','}")).startsWith("id,n\n1,1234");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NaN", "N/A", "m2"})
    void aWordIsNotBlamedOnTheDecimalMark(String word) {
        save("in.csv", "id,n\n1,%s\n2,5\n".formatted(word));

        assertThat(refusal("file: in.csv, types: {n: integer}"))
                .hasMessageContaining("NULLIF")
                .hasMessageNotContaining("format.decimal");
    }
}
