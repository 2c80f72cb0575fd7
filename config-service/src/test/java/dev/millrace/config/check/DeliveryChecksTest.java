package dev.millrace.config.check;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Editor;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.testing.Requests;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What saving says of destinations, notifications and file servers. */
class DeliveryChecksTest {
    private static final List<DefinitionCheck> CHECKS =
            List.of(new PublishCheck(), new NotifyCheck(Optional.empty()), new LoginCheck());
    private static final String CONNECTIONS = """
            {kind: Connection, name: db, type: postgres, url: 'jdbc:postgresql://db/a', user: a}
            ---
            {kind: Connection, name: erp, type: http, url: 'https://erp.example.org'}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            connection: files                                                 |
            connection: files, path: in, fileName: '{{dataset}}_{{job.time}}' |
            connection: erp, path: '/{{dataset}}', headers: {X-Api-Key: '{{key}}'}, batchRows: 9 |
            connection: gone                                 | error connection UNKNOWN_CONNECTION
            connection: db                                   | error connection NOT_A_DESTINATION
            connection: files, path: ../outside              | error path INVALID_PATH
            connection: erp, path: /a/../..                  | error path INVALID_PATH
            connection: files, path: '{{job.id}}/{{day}}'    | error path UNKNOWN_PARAMETER
            connection: files, batchRows: 9                  | error batchRows INVALID_VALUE
            connection: erp, fileName: a.csv                 | error fileName INVALID_VALUE
            connection: files, fileName: all.csv             | error fileName FILE_NAME_CLASH
            connection: files, path: in                      |
            connection: files, path: in, ifExists: replace   |
            connection: erp, ifExists: replace               | error ifExists INVALID_VALUE
            connection: erp, headers: {Authorization: abc}   | warning headers.Authorization SECRET_IN_CLEAR
            """)
    void judgesADestination(String fields, @Nullable String expected) {
        assertThat(ofSubscription("publish: {to: [{%s}]}".formatted(fields)).replace("publish.to[0].", ""))
                .isEqualTo(requireNonNullElse(expected, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            publish: {datasets: [whole], to: [{connection: files, path: in, fileName: all.csv}]} |
            publish: {datasets: [nope], to: [{connection: files}]}               | error publish.datasets UNKNOWN_DATASET
            publish: {archive: zip, to: [{connection: files, fileName: a.csv}]}  | warning publish.to[0].fileName MISLEADING_FILE_NAME
            notify: [{webhook: {connection: erp, path: '/{{subscription}}'}}]    |
            publish: {to: [{connection: files}, {connection: files, fileName: 'b_{{dataset}}'}]} | warning publish.to[1].manifest MANIFEST_OVERWRITTEN
            publish: {to: [{connection: files}, {connection: files, fileName: 'b_{{dataset}}', manifest: false}]} |
            publish: {datasets: [whole], to: [{connection: files, fileName: manifest.json}]} | error publish.to[0].fileName FILE_NAME_CLASH
            notify: [{webhook: {connection: files}}]                             | error notify[0].webhook.connection WRONG_CONNECTION_TYPE
            notify: [{email: [a@example.org]}]                                   | warning notify[0].email NO_MAIL_SERVER
            notify: [{email: ['a@example.org, b@example.org']}]                  | error notify[0].email[0] INVALID_VALUE
            """)
    void judgesASubscription(String fields, @Nullable String expected) {
        assertThat(ofSubscription(fields)).isEqualTo(requireNonNullElse(expected, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: sftp, password: p                     | error hostKey MISSING_FIELD
            type: sftp, password: p, hostKey: ssh-rsa   | error hostKey INVALID_VALUE
            type: sftp, password: p, hostKey: unknown   | warning hostKey HOST_KEY_NEEDED
            type: ftp, password: p, tls: false          | warning tls NOT_ENCRYPTED
            type: ftp, password: p, certificate: a.pem  | error certificate INVALID_VALUE
            """)
    void judgesAFileServer(String fields, String expected) {
        assertThat(findings("{kind: Connection, name: c, host: files.example.org, user: u, %s}".formatted(fields)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: s3, bucket: lake, accessKey: a                                 | secretKey
            type: http, url: 'https://erp.example.org', headers: {A: a, B: null} | headers.B
            """)
    void warnsOfASecretThatAPackageLeftOut(String fields, String path) {
        assertThat(findings("{kind: Connection, name: c, %s}".formatted(fields)))
                .isEqualTo("warning %s SECRET_NEEDED", path);
    }

    @Test
    void onlyDestinationsAreOfferedForAnUnknownOne() {
        Review review = new Review(Definitions.BUILT_IN);
        Definition saved = Requests.definition(
                "{kind: Subscription, name: s, extract: [{file: a.csv, connection: files, as: a}], publish: {to: [{connection: lak}]}}",
                Definition.class);

        CHECKS.forEach(check -> check.check(saved, review));

        assertThat(review.errors())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .endsWith("use one of files");
    }

    @Test
    void anHttpConnectionNeedsNoHeaders() {
        assertThat(findings("{kind: Connection, name: c, type: http, url: 'https://erp.example.org'}"))
                .isEmpty();
    }

    private static String ofSubscription(String fields) {
        return findings("""
                {kind: Subscription, name: s, parameters: [{name: key, type: encrypted, value: k}],
                 extract: [{table: changed, connection: db, delta: {column: at}}, {table: whole, connection: db}], %s}""".formatted(fields));
    }

    private static String findings(String document) {
        Review review = new Review(Definitions.BUILT_IN.with(Editor.parse(CONNECTIONS)));
        try {
            Definition saved = Requests.definition(document, Definition.class);
            CHECKS.forEach(check -> check.check(saved, review));
        } catch (InvalidDefinition invalid) {
            invalid.problems().forEach(problem -> review.error(problem.path(), problem.code(), problem.message()));
        }
        return String.join("; ", Findings.of(review));
    }
}
