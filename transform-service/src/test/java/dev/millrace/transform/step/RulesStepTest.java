package dev.millrace.transform.step;

import static dev.millrace.transform.step.Steps.failure;
import static dev.millrace.transform.step.Steps.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Column;
import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.json.Json;
import dev.millrace.model.stage.Results;
import dev.millrace.testing.Requests;
import dev.millrace.transform.TransformFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesStepTest {
    private static final String MATRIX = TransformFixture.table("__t", TransformFixture.dataset("""
            Designation,2_name,a__r.b__c
            MD,Cholecap,first
            DO,Cholecap,
            MD,Cholecap,"second, later"
            DO,Cholecap,hidden
            first,Labrinone,nested
            ,Cholecap,no key
            7,Cholecap,seven
            """), null);

    private static String rules(String... rules) {
        return "rules: " + Json.PUBLIC.write(rules).replace("matrix__t", MATRIX);
    }

    @Test
    void aNumericWithNoPrecisionKeepsNineDecimals() {
        assertThat(result("rate\n1.23456\n", rules("rate = CAST(rate AS NUMERIC) * 2")))
                .isEqualTo("rate\n2.469120000\n");
    }

    @Test
    void aRuleSetsOrAddsAColumnAndSeesEarlierRules() {
        assertThat(result(
                        "Name,Unit Price,rowid\nzoë,1.50,x\n",
                        rules(
                                "NAME = upper(name)",
                                "\"Total €\" = CAST(\"unit price\" AS DECIMAL(9,2)) * 2",
                                "note = \"Total €\" || ' {{odd}} ' || Name || rowid")))
                .isEqualTo("Name,Unit Price,rowid,Total €,note\nZOË,1.50,x,3.00,3.00 O'Neil.* ZOËx\n");
    }

    @Test
    void aResultHasItsTypeAndThePublishedSpelling() {
        Dataset output = Steps.run(
                        Steps.subscription(
                                rules("a = a = '1'", "b = CAST('2027-01-02 03:04:05+02' AS TIMESTAMPTZ)", "c = NULL")),
                        "a\n1\n")
                .datasets()
                .get("input");

        assertThat(TransformFixture.csv(output)).isEqualTo("a,b,c\ntrue,2027-01-02 01:04:05+00,\n");
        assertThat(output.columns()).extracting(Column::type).startsWith("boolean", "timestamp with time zone");
    }

    @Test
    void lookupsGiveTheFirstMatchAllMatchesOrWhetherThereIsOne() {
        String keys = "designation: kind, \"2_name\": 'Cholecap'";
        assertThat(result(
                        "kind\nMD\nDO\nmd\n\nMD\n",
                        rules(
                                "one = LOOKUP('matrix__t', 'a__r.b__c', %s)".formatted(keys),
                                "every = LOOKUPN('matrix__t', 'a__r.b__c', %s)".formatted(keys),
                                "known = LOOKUPVALIDATE('matrix__t', %s)".formatted(keys))))
                .isEqualTo("""
                        kind,one,every,known
                        MD,first,"{first,""second, later""}",true
                        DO,,"{NULL,hidden}",true
                        md,,{},false
                        ,,{},false
                        MD,first,"{first,""second, later""}",true
                        """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            LOOKUP('matrix__t', 'a__r.b__c', designation: LOOKUP('matrix__t', 'a__r.b__c', designation: kind)) ; nested
            coalesce(LOOKUP('matrix__t', 'designation', designation: 'RN'), lookup('matrix__t', '2_name', designation: kind)) ; Cholecap
            LOOKUP('matrix__t', 'a__r.b__c', designation: 3 + 4)                     ; seven
            len(LOOKUPN('matrix__t', 'designation', "2_name": 'Cholecap'))           ; 6
            CASE WHEN NOT LOOKUPVALIDATE('matrix__t', designation: {{odd}}) THEN 'no' END ; no
            """)
    void aLookupFitsAnywhereInAnExpression(String expression, String expected) {
        assertThat(result("kind\nMD\n", rules("kind = " + expression))).isEqualTo("kind\n" + expected + "\n");
    }

    @Test
    void aLookupFindsItsColumnsInAnyLetterCase() {
        String table = TransformFixture.table("__t", TransformFixture.dataset("KOD,unused,İL\n34,x,İstanbul\n"), null);

        assertThat(result("a\n34\n", rules("a = LOOKUP('%s', 'il', kod: a)".formatted(table))))
                .isEqualTo("a\nİstanbul\n");
    }

    @Test
    void aRuleReadsATableAsAnEarlierStepWroteIt() {
        Results results = Steps.run(Requests.of("""
                {kind: Query, name: q, sql: "SELECT k, k || '!' AS v FROM input__csv", output: {lookupTable: fresh}}
                ---
                kind: Subscription
                name: s
                extract: [{file: a.csv, connection: files, as: input}]
                steps: [{query: q}, {rules: ["v = LOOKUP('fresh__t', 'v', k: k)"]}]
                """), "k\na\n");

        assertThat(TransformFixture.csv(results.datasets().get("input"))).isEqualTo("k,v\na,a!\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            knid                                     ; UNKNOWN_COLUMN ; there is no column 'knid'
            LOOKUP('matrix__t', 'id', k: kind)       ; UNKNOWN_COLUMN ; choose one of 'Designation', '2_name', 'a__r.b__c'
            LOOKUP('matrix__t', '2_name', designation: knid) ; UNKNOWN_COLUMN ; choose one of 'kind', 'a'
            LOOKUP('absent__t', 'v', k: kind)        ; UNKNOWN_TABLE  ; absent__t
            CAST(kind AS INTEGER)                    ; QUERY_FAILED   ; Conversion Error
            kind * 2                                 ; QUERY_FAILED   ; write CAST(kind AS DECIMAL
            kind = "MD"                              ; UNKNOWN_COLUMN ; single quotes: 'MD'
            CAST({{subscription}} AS INTEGER)        ; QUERY_FAILED   ; the parameter 'subscription'
            unnest([1, 2])                           ; INVALID_STEP   ; one value for each row
            unnest(CASE kind WHEN 'MD' THEN [1, 2] END) ; INVALID_STEP ; one value for each row
            COLUMNS(*)                               ; INVALID_STEP   ; several columns
            max(kind)                                ; INVALID_STEP   ; add OVER ()
            """)
    void aMistakeNamesItsRule(String expression, String code, String message) {
        assertThat(failure("kind\nMD\nDO\n", rules("a = 1", "b = " + expression)))
                .startsWith(code + " Step 1 (rules): rule 2, for 'b': ")
                .contains(message);
    }

    @Test
    void aRuleCannotReadAFileOfTheHost(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("private.txt"), "private");

        assertThat(failure("a\n1\n", rules("a = (SELECT content FROM read_text('%s'))".formatted(file))))
                .contains("Permission Error");
    }
}
