package dev.millrace.config.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millrace.model.connection.Connection;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.job.JobState;
import dev.millrace.model.job.Stage;
import dev.millrace.model.job.StageState;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.secret.Keyring;
import dev.millrace.model.secret.Redactor;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentsTest {
    private static final String MASTER =
            "{kind: Connection, name: master, type: postgres, url: 'jdbc:postgresql://db/m', user: u, password: 007}";

    private static Definition read(String yaml) {
        return Documents.read(YamlText.document(yaml));
    }

    @Test
    void aDefinitionSurvivesWritingAndReading() {
        Definition subscription = read("""
                kind: Subscription
                name: crm
                type: source
                keepStreams: 7 days
                extract: [{table: sales.hcp, connection: master}, {file: in.csv, as: more}]
                steps: [{query: accounts}, {distinct: , from: more, as: fewer}]
                triggers: {schedule: {cron: "30 2 * * *", timeZone: Europe/Paris}}
                notify: [{outcome: failed, email: [team@example.org]}]
                """);
        assertThat(read(YamlText.write(List.of(Documents.write(subscription))))).isEqualTo(subscription);
        assertThat(Documents.write(subscription).toString())
                .contains("\"keepStreams\":\"7d\"", "\"testMode\":true", "\"as\":\"hcp\"", "\"outcome\":\"failed\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {kind: Subscription, name: a, stepz: []}                                | stepz                 | UNKNOWN_KEY   | steps
            {kind: Subscription, name: a, extract: [{table: t, conection: c}]}      | extract[0].conection  | UNKNOWN_KEY   | connection
            {kind: Subscription, name: a, extract: [{table: t}]}                    | extract[0].connection | MISSING_FIELD | required
            {kind: Subscription, name: a, extract: [{tabel: t}]}                    | extract[0]            | INVALID_VALUE | table, file
            {kind: Subscription, name: a, steps: [{distinct: {colour: red}}]}       | steps[0].distinct.colour | UNKNOWN_KEY | colour
            {kind: Subscription, name: a, steps: {query: q}}                        | steps                 | INVALID_VALUE | put '- ' before
            {kind: Subscription, name: a, extract: [{table: t, connection: c, columns: x}]} | extract[0].columns | INVALID_VALUE | as in [a, b]
            {kind: Subscription, name: a, triggers: {schedule: '0 6 * * *'}}        | triggers.schedule[0]  | INVALID_VALUE | {cron: ...}
            {kind: Subscription, name: a, publish: {to: [files]}}                   | publish.to[0]         | INVALID_VALUE | {connection: ...}
            {kind: Subscription, name: a, publish: {format: xlsx, to: [{connection: files}]}} | publish.format | INVALID_VALUE | type
            {kind: Query, name: a, sql: SELECT 1, output: result}                   | output                | INVALID_VALUE | file, lookupTable, customTable
            {kind: Subscription, name: a, type: sink}                               | type                  | INVALID_VALUE | target, source
            {kind: Subscription, name: a, enabled: perhaps}                         | enabled               | INVALID_VALUE | true or false
            {kind: Subscription, name: a, keepStreams: long}                        | keepStreams           | INVALID_VALUE | 30d
            {kind: Subscription, name: a, name: b}                                  | name                  | REPEATED_KEY  | line 1
            {kind: Query, name: a, kind: Query}                                     | kind                  | REPEATED_KEY  | a line of ---
            {kind: Subscription, triggers: {schedule: {cron: */5 * * * *}}}         | ``                    | YAML_SYNTAX   | put quotes around
            {kind: Subscription, name: a/b}                                         | name                  | INVALID_NAME  | title
            {kind: Connection, name: a, type: oracle}                               | type                  | INVALID_VALUE | postgres
            {kind: Job, name: a}                                                    | kind                  | INVALID_VALUE | Query
            {kind: Connection, name: a, type: postgres, user: u, url: 'jdbc:postgresql://d/m?password=x'} | url | SECRET_IN_URL | password
            """)
    void aMistakeIsNamedWithItsPath(String yaml, String path, String code, String hint) {
        assertThat(catchThrowableOfType(InvalidDefinition.class, () -> read(yaml))
                        .problems())
                .singleElement()
                .satisfies(problem -> {
                    assertThat(List.of(problem.path(), problem.code())).containsExactly(path, code);
                    assertThat(problem.message()).contains(hint);
                });
    }

    @Test
    void theMistakesOfEachPartAreReportedTogether() {
        InvalidDefinition refusal = catchThrowableOfType(InvalidDefinition.class, () -> read("""
                kind: Subscription
                name: crm
                extract: [{table: t}, {table: u, connection: c}, {tabel: v}]
                steps: [{query: q}, {distinct: {colour: red}}, {sorrt: {}}]
                publish: {to: [files]}
                trigers: {}
                keepStreams: long
                """));

        assertThat(refusal.problems())
                .extracting(Problem::path)
                .containsExactlyInAnyOrder(
                        "extract[0].connection",
                        "extract[2]",
                        "steps[1].distinct.colour",
                        "steps[2]",
                        "publish.to[0]",
                        "trigers",
                        "keepStreams");
    }

    @Test
    void scalarsKeepTheirText() {
        assertThat(YamlText.document("[007, 1.50, no, 2027-01-02, 12, true, ~]"))
                .hasToString("[\"007\",\"1.50\",\"no\",\"2027-01-02\",12,true,null]");
    }

    @Test
    void jsonIsReadAsEditorsSaveIt() {
        String title = "\uD83D\uDE00a".repeat(1500);
        assertThat(read("\uFEFF{\r\n\t\"kind\":\"Subscription\",\r\n\t\"name\":\t\"a\",\"title\":\"" + title
                                + "\\/\"\r\n}")
                        .title())
                .isEqualTo(title + "/");
    }

    @Test
    void aSecretIsLeftOutOrSealed() {
        Definition master = read(MASTER);
        Keyring old = new Keyring(List.of("A".repeat(43) + "="));
        String sealed = Json.sealed(old).write(master);
        assertThat(Documents.write(master).has("password")).isFalse();
        assertThat(List.of(sealed, master.toString()))
                .noneMatch(text -> text.contains("\"007") || text.contains("=007"));
        assertThat(Json.sealed(new Keyring(List.of(Keyring.newKey(), "A".repeat(43) + "=")))
                        .read(sealed, Connection.class))
                .isEqualTo(master);
        assertThat(Redactor.of(List.of(master)).clean("bad password 007!")).isEqualTo("bad password ***!");
    }

    @Test
    void statesAreWrittenInCapitals() {
        assertThat(Json.PUBLIC.write(List.of(JobState.RUNNING, StageState.SKIPPED, Stage.PUBLISH)))
                .isEqualTo("[\"RUNNING\",\"SKIPPED\",\"publish\"]");
    }
}
