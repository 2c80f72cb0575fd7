package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.job.Job;
import dev.millrace.model.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client commands, each in a process of its own. */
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
        millrace("upload", Files.writeString(folder.resolve("input.csv"), "a\n21\n"), name + "/")
                .succeeded();
        assertThat(millrace("get", "files", name).succeeded()).containsPattern(name + "/input.csv +5 ");
        assertThat(millrace("apply", "-f", folder).succeeded()).containsPattern("Subscription +" + name + " +created");

        String report = millrace("run", name, "-p", "unit=kg").succeeded();

        assertThat(report).contains(name + " SUCCEEDED").containsPattern("file +result.csv +1 row ");
        String id = Json.PUBLIC
                .mapper()
                .readTree(millrace("jobs", "-s", name, "--json").succeeded())
                .at("/items/0/id")
                .asText();
        millrace("download", id, "-o", folder).succeeded();
        assertThat(folder.resolve("result.csv")).hasContent("doubled,unit\n42,kg\n");
        assertThat(millrace("download", id, "-o", folder).err()).contains("exists", "--force");
    }

    @Test
    void aFailedRunExitsWithOneAndSaysWhy() throws IOException {
        upload(name + "/input.csv", "a\nmany\n");
        apply(definitions);

        CommandLine.Result run = millrace("run", name, "--json");

        assertThat(run.status()).isEqualTo(1);
        String id = Json.PUBLIC.read(run.out(), Job.class).id();
        assertThat(millrace("jobs", id).succeeded()).contains("Error in the transform stage", "invalid input syntax");
        assertThat(millrace("logs", id).succeeded()).contains("invalid input syntax");
    }

    @Test
    void aBadDefinitionIsRefusedWithItsPathAndNothingIsSaved() throws IOException {
        Files.writeString(definitions, Files.readString(definitions).replace("steps:", "stepz:"));

        CommandLine.Result apply = millrace("apply", "-f", definitions);

        assertThat(apply.status()).isEqualTo(1);
        assertThat(apply.err()).contains("stepz", "steps");
        assertThat(millrace("get", "query", name).status()).isEqualTo(1);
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
        millrace(
                        "upload",
                        Files.writeString(
                                folder.resolve("codes.csv"),
                                "a,b\ncode,label\nFR,Français\n",
                                StandardCharsets.ISO_8859_1),
                        "--format",
                        "encoding=windows-1252",
                        "--format",
                        "skipRows=1",
                        "--table",
                        table)
                .succeeded();

        assertThat(millrace("lookup", table, "label", "code=FR").succeeded()).isEqualTo("Français\n");
        assertThat(millrace("download", "table:" + table, "-o", "-").succeeded())
                .isEqualTo("code,label\nFR,Français\n");
        assertThat(millrace("lookup", table, "label", "code=XX").status()).isEqualTo(1);
        assertThat(millrace("sql", "SELECT * FROM " + table + " WHERE code = {{code}}", "-p", "code=FR")
                        .succeeded())
                .isEqualTo("code  label\nFR    Français\n");
    }

    @Test
    void aTokenHasItsRoleUntilItIsDeleted() {
        Map<String, String> viewer = new HashMap<>(variables);
        viewer.put(
                "MILLRACE_TOKEN", millrace("token", "create", name).succeeded().strip());

        CommandLine.run(viewer, "jobs").succeeded();
        assertThat(CommandLine.run(viewer, "apply", "-f", definitions).err()).contains("editor");
        millrace("token", "delete", name).succeeded();
        assertThat(CommandLine.run(viewer, "apply", "-f", definitions).err()).contains("does not know this token");
    }
}
