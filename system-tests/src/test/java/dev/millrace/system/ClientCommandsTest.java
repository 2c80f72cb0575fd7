package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.client.Route;
import dev.millrace.model.job.Job;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client commands. Some go through the script, to prove its exit status and its encoding too. */
class ClientCommandsTest extends SystemTest {
    @TempDir
    Path folder;

    private Path definitions;

    @BeforeEach
    void writeDefinitions() throws IOException {
        definitions = Files.writeString(folder.resolve("job.yaml"), """
                kind: Query
                name: ${NAME}
                sql: SELECT CAST(a AS INTEGER) * 2 AS doubled, '{{unit}}' AS unit FROM input__csv
                parameters: [{name: unit, type: string, value: "$${not a variable} $${NOR_THIS}"}]
                output: {file: result}
                ---
                kind: Subscription
                name: ${NAME}
                extract: [{file: ${NAME}/input.csv, connection: files, as: input}]
                steps: [{query: ${NAME}}]
                publish: {to: [{connection: files}]}
                """);
    }

    @Test
    void aFileGoesUpThroughAJobAndComesDown() throws IOException {
        script("upload", Files.writeString(folder.resolve("input.csv"), "a\n21\n"), name + "/")
                .succeeded();
        assertThat(script("get", "files", name).succeeded()).containsPattern(name + "/input.csv +5 ");
        assertThat(script("apply", "-f", folder).succeeded()).containsPattern("Subscription +" + name + " +created");

        String report = script("run", name, "-p", "unit=kg").succeeded();

        assertThat(report).contains(name + " SUCCEEDED").containsPattern("file +result.csv +1 row ");
        String id = Json.PUBLIC
                .mapper()
                .readTree(script("jobs", "-s", name, "--json").succeeded())
                .at("/items/0/id")
                .asText();
        script("download", id, "-o", folder).succeeded();
        assertThat(folder.resolve("result.csv")).hasContent("doubled,unit\n42,kg\n");
        assertThat(script("download", id, "-o", folder).err()).contains("exists", "--force");
    }

    @Test
    void aFailedRunExitsWithOneAndSaysWhy() throws IOException {
        upload(name + "/input.csv", "a\nmany\n");
        apply(definitions);

        CommandLine.Result run = script("run", name, "--json");

        assertThat(run.status()).isEqualTo(1);
        String id = Json.PUBLIC.read(run.out(), Job.class).id();
        assertThat(script("jobs", id).succeeded())
                .contains(
                        "Error in the transform stage", "invalid input syntax", "start a new job: millrace run " + name)
                .doesNotContain("millrace retry");
        assertThat(script("logs", id).succeeded()).contains("invalid input syntax");
        assertThat(script("download", id).err()).contains("Job " + id + " is FAILED and has published no file");
    }

    @Test
    void aBadDefinitionIsRefusedWithItsPathAndNothingIsSaved() throws IOException {
        Files.writeString(definitions, Files.readString(definitions).replace("steps:", "stepz:"));

        CommandLine.Result apply = millrace("apply", "-f", definitions);

        assertThat(apply.status()).isEqualTo(1);
        assertThat(apply.err()).contains("job.yaml:10: stepz", "steps");
        assertThat(millrace("get", "query", name).status()).isEqualTo(1);
    }

    @Test
    void badSqlIsRefusedAtItsLineOfTheFile() throws IOException {
        Files.writeString(definitions, """
                kind: Query
                name: ${NAME}
                output: {file: result}
                sql: |
                  SELECT a
                  FROM input__csv
                  WHERE a = = 1
                """);

        assertThat(millrace("apply", "-f", definitions).err())
                .contains("job.yaml:7: sql", "Line 3, column 11 within the SQL");
    }

    @Test
    void aMisspeltSubscriptionIsAnsweredWithTheRightName() throws IOException {
        apply(definitions);

        assertThat(millrace("logs", name + "x").err()).contains("did you mean '" + name + "'");
        assertThat(millrace("logs", name).err()).contains("has no job; start one with: millrace run " + name);
    }

    @Test
    void whatExportPrintsAppliesUnchanged() throws IOException {
        apply(definitions);

        Path exported = Files.writeString(
                folder.resolve("exported.yaml"), millrace("export", "-s", name).succeeded());

        assertThat(millrace("apply", "-f", exported).succeeded().lines())
                .hasSize(2)
                .allMatch(line -> line.endsWith("unchanged"));
    }

    @Test
    void aDefinitionIsCopiedAndRestored() throws IOException {
        apply(definitions);
        apply(Files.writeString(definitions, Files.readString(definitions).replace("* 2", "* 3")));

        assertThat(millrace("copy", "query", name, name + "_copy").succeeded()).contains("Copied");
        assertThat(millrace("restore", "query", name, "1").succeeded()).contains("Revision 3");

        assertThat(api.get(Route.to("queries", name)).path("sql").asText()).contains("* 2");
        assertThat(api.get(Route.to("queries", name + "_copy")).path("sql").asText())
                .contains("* 3");
    }

    @Test
    void aConnectionThatFailsItsTestExitsWithOne() {
        apply("{kind: Connection, name: %s, type: folder, path: '%s'}".formatted(name, folder.resolve("absent")));

        assertThat(millrace("test", name).status()).isEqualTo(1);
        assertThat(millrace("test", "files").succeeded()).startsWith("files works");
    }

    @Test
    void streamsAreComparedAndMappedAndACursorIsMoved() {
        apply("{kind: Subscription, name: %s, extract: [{file: %1$s/*.csv, as: people, pick: new}]}".formatted(name));
        upload(name + "/1.csv", "id,first_name\n1,Al\n2,Bo\n");
        millrace("run", name).succeeded();
        upload(name + "/2.csv", "id,first_name\n1,Al\n2,Bob\n");
        millrace("run", name).succeeded();

        assertThat(millrace("compare", name, "people", "-k", "id").succeeded())
                .contains("0 inserted, 1 updated, 0 deleted, 1 unchanged")
                .endsWith("-   2  Bo\n+   2  Bob\n");
        CommandLine.Result express =
                millrace("express", "crm", "--from", "stream:" + name + ".people", "--to", "FirstName, Phone");
        assertThat(YamlText.document(express.succeeded())
                        .at("/builder/select/0/column")
                        .asText())
                .isEqualTo("first_name");
        assertThat(express.err()).contains("fills \"Phone\"", "no place for \"id\"");
        assertThat(millrace("cursors", name, "--set", "people=2020-01-02T03:04:05Z")
                        .succeeded())
                .containsPattern("people +2020-01-02");
        assertThat(millrace("cursors", name, "--reset", "people").succeeded()).doesNotContain("2020");
    }

    @Test
    void aQueryInUseIsDeletedOnlyByForce() throws IOException {
        apply(definitions);

        assertThat(millrace("delete", "query", name).status()).isEqualTo(1);
        assertThat(millrace("get", "queries").succeeded()).contains(name);
        millrace("delete", "query", name, "--force").succeeded();
        assertThat(millrace("get", "queries").succeeded()).doesNotContain(name);
    }

    @Test
    void aPreviewShowsRowsAndSavesNothing() {
        upload(name + "/input.csv", "a\n21\n");

        assertThat(millrace("preview", "-f", definitions).succeeded()).containsSubsequence("21", "doubled", "42");
        assertThat(millrace("get", "subscription", name).status()).isEqualTo(1);
    }

    @Test
    void aPreviewSaysWhyAnExtractIsSkipped() throws IOException {
        Files.writeString(
                definitions, Files.readString(definitions).replace("as: input", "as: input, ifMissing: skip"));

        assertThat(millrace("preview", "-f", definitions).err())
                .contains("Extract 'input': Skipped", "no file matches");
    }

    @Test
    void anUploadedTableAnswersLookupsAndSql() throws IOException {
        String table = name + "__t";
        script(
                        "upload",
                        Files.writeString(
                                folder.resolve("codes.csv"),
                                "a,b\ncode,label\nFR,Français\n",
                                StandardCharsets.ISO_8859_1),
                        "--format.encoding=windows-1252",
                        "--format.skipRows=1",
                        "--table",
                        table)
                .succeeded();

        assertThat(script("lookup", table, "label", "code=FR").succeeded()).isEqualTo("Français\n");
        assertThat(script("download", "table:" + table, "-o", "-").succeeded()).isEqualTo("code,label\nFR,Français\n");
        assertThat(script("upload", folder.resolve("codes.csv"), "--table", table)
                        .err())
                .contains("codes.csv, line 3", "set format.encoding");
        assertThat(script("lookup", table, "label", "code=XX").status()).isEqualTo(1);
        assertThat(script("sql", "SELECT * FROM " + table + " WHERE code = {{code}}", "-p", "code=FR")
                        .succeeded())
                .isEqualTo("code  label\nFR    Français\n");
    }

    @Test
    void aTokenHasItsRoleUntilItIsDeleted() {
        Map<String, String> viewer = new HashMap<>(variables);
        viewer.put(
                "MILLRACE_TOKEN", millrace("token", "create", name).succeeded().strip());

        assertThat(CommandLine.call(viewer, "whoami").succeeded()).startsWith(name + ", with the role viewer");
        assertThat(CommandLine.call(viewer, "apply", "-f", definitions).err()).contains("editor");
        millrace("token", "delete", name).succeeded();
        assertThat(CommandLine.call(viewer, "apply", "-f", definitions).err()).contains("does not know this token");
    }

    private CommandLine.Result script(Object... arguments) {
        return CommandLine.run(variables, arguments);
    }
}
