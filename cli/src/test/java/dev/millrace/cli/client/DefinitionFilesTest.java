package dev.millrace.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.definition.Variables;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefinitionFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"007", "a: b # c", "x\nuser: admin", "'\"\\$1", "null", "", "${OTHER}"})
    void aValueArrivesAsItIsWhateverItHolds(String value) {
        String filled = new DefinitionFiles(Map.of("P", value)).fill("{plain: ${P}, quoted: '<${P}>'}");

        assertThat(YamlText.document(filled))
                .isEqualTo(Json.PUBLIC.tree(Map.of("plain", value, "quoted", "<" + value + ">")));
    }

    @Test
    void commentsAndEscapedTextNeedNoVariable() {
        String text = "# ${UNSET}\n" + Variables.escape("sql: a ${UNSET} $${UNSET} $$ ${1} ${A:-${B}} ${{amount}}");

        assertThat(YamlText.document(new DefinitionFiles(Map.of()).fill(text))
                        .path("sql")
                        .asText())
                .isEqualTo("a ${UNSET} $${UNSET} $$ ${1} ${A:-${B}} ${{amount}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${SET:-other}        | given
            ${UNSET:-a, b: #c}   | a, b: #c
            ${EMPTY:-Zoë}        | Zoë
            <${UNSET:-}>         | <>
            $${UNSET:-other}     | ${UNSET:-other}
            """)
    void aDefaultStandsInForAVariableThatIsUnsetOrEmpty(String written, String value) {
        String filled = new DefinitionFiles(Map.of("SET", "given", "EMPTY", "")).fill("a: " + written);

        assertThat(YamlText.document(filled).path("a").asText()).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"${P-x}", "${P:?needed}", "${P:=x}", "${P:+x}", "${P:0:3}", "${P:-${Q}}"})
    void theShellsOtherFormsAreRefused(String written) {
        assertThatThrownBy(() -> new DefinitionFiles(Map.of("P", "p", "Q", "q")).fill("password: " + written))
                .hasMessageContaining("the variable P has a form that is not filled");
    }

    @Test
    void aPasswordThatLooksLikeAVariableIsEscapedForTheServer() {
        String filled = new DefinitionFiles(Map.of("P", "a${b}"))
                .fill("{kind: Connection, description: ${P}, password: ${P}, headers: {Key: '$${c}'}}");

        assertThat(YamlText.document(filled))
                .isEqualTo(YamlText.document(
                        "{kind: Connection, description: 'a${b}', password: 'a$${b}', headers: {Key: '$${c}'}}"));
    }

    @Test
    void anUnsetVariableIsNamedWithItsFile() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "password: ${UNSET}");

        assertThatThrownBy(this::read).hasMessageContainingAll("a.yaml", "UNSET is not set");
    }

    @Test
    void badSyntaxIsNamedWithItsFileAndLine() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "a: 1\nb: c: d\n");

        assertThatThrownBy(this::read).hasMessageContainingAll("a.yaml", "line 2");
    }

    @Test
    void everyFileThatCannotBeReadIsNamed() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "a: 1\na: 2\n---\nb: 1\nb: 2\n");
        Files.writeString(folder.resolve("b.yaml"), "b: c: d\n");

        assertThatThrownBy(this::read)
                .hasMessageContainingAll("a.yaml: a: line 2", "a.yaml: b: line 5", "b.yaml: line 1");
    }

    @Test
    void aFolderGivesItsDefinitionsInNameOrderAndNothingElse() throws IOException {
        Files.writeString(folder.resolve("a.yml"), "\uFEFFname: a\r\n---\r\nname: b\r\n");
        Files.writeString(Files.createDirectory(folder.resolve("more")).resolve("c.json"), "{\n\t\"name\": \"c\"\n}");
        Files.writeString(Files.createDirectory(folder.resolve(".git")).resolve("d.yaml"), "name: hidden");
        Files.writeString(folder.resolve("notes.txt"), "name: text");

        assertThat(YamlText.documents(read()))
                .extracting(document -> document.path("name").asText())
                .containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Query 'a'        | sql                   | a.yaml:3:
            Subscription 'a' | extract               | a.yaml:7:
            Subscription 'a' | extract[1].table      | a.yaml:10:
            Subscription 'a' | extract[1].connection | a.yaml:9:
            Subscription 'a' | extracts              | a.yaml:5:
            Document 3       | name                  | b.json:1:
            Document 3       | inputs[1]             | b.json:5:
            Document 3       | inputs[1].dataset     | b.json:6:
            """)
    void aProblemIsShownAtItsLine(String definition, String path, String place) throws IOException {
        Files.writeString(folder.resolve("a.yaml"), """
                kind: Query
                name: a
                sql: SELECT 1
                ---
                kind: Subscription
                name: a
                extract:
                  - {table: one}
                  - as: other
                    table: two
                """);
        Files.writeString(folder.resolve("b.json"), """
                {
                \t"kind": "Query",
                \t"inputs": [
                \t\t{"dataset": "a\\/b"},
                \t\t{
                \t\t\t"dataset": "c"}]}
                """);
        Problem problem = new Problem(definition, path, "CODE", "wrong");

        assertThat(new DefinitionFiles(Map.of()).submission(List.of(folder)).describe(problem))
                .isEqualTo(folder.resolve(place) + " " + problem);
    }

    /** Only a literal block has the lines of its file; the others are shown at their key. */
    @ParameterizedTest
    @CsvSource({"|, one, 7", "|- # a comment, one, 7", ">, one, 4", "'', one, 4", "|, 'one\ntwo', 4"})
    void aMistakeInSqlIsShownAtItsLineOfTheFile(String style, String column, int line) throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), """
                # The first line
                kind: Query
                name: a
                sql: %s
                  SELECT ${COLUMN}

                  FORM t
                """.formatted(style));
        Problem problem = new Problem("Query 'a'", "sql", "SQL_SYNTAX", "Line 3, column 6: syntax error");

        assertThat(new DefinitionFiles(Map.of("COLUMN", column))
                        .submission(List.of(file))
                        .describe(problem))
                .isEqualTo(file + ":" + line + ": sql: Query 'a': Line 3, column 6 within the SQL: syntax error");
    }

    @Test
    void anEmptyFolderIsRefused() {
        assertThatThrownBy(this::read).hasMessageContaining("holds no definition");
    }

    private String read() throws IOException {
        return new DefinitionFiles(Map.of()).read(List.of(folder));
    }
}
