package dev.millrace.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import dev.millrace.model.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RulesTest extends SystemTest {
    private static final String TABLE = """
            2_name,a__r.b__c,v
            MD,x,first
            MD,x,second
            MD,y,other
            md,x,small
             MD,x,spaced
            007,x,zeros
            Zoë,x,composed
            "",x,empty key
            ,x,null key
            DO,x,
            DO,x,after null
            RN,x,""
            a,bc,split late
            ab,c,split early
            """;

    /** A key, and its matches in stored order. */
    private record Case(
            @Nullable String name, String other, @Nullable String... matches) {
        String line() {
            return (name == null ? "" : '"' + name + '"') + "," + other + "\n";
        }
    }

    private static final List<Case> CASES = List.of(
            new Case("MD", "x", "first", "second"),
            new Case("MD", "y", "other"),
            new Case("md", "x", "small"),
            new Case(" MD", "x", "spaced"),
            new Case("MD ", "x"),
            new Case("007", "x", "zeros"),
            new Case("7", "x"),
            new Case("Zoë", "x", "composed"),
            new Case("Zoe\u0308", "x"),
            new Case("", "x", "empty key"),
            new Case(null, "x"),
            new Case("DO", "x", null, "after null"),
            new Case("RN", "x", ""),
            new Case("ab", "c", "split early"),
            new Case("M%", "x"));

    @Test
    void theMatrixIsLoadedThenUpsertedAndARuleFillsAField() throws IOException {
        for (String file : List.of("matrix.csv", "matrix_changes.csv", "providers.csv")) {
            upload("inbox/" + file, Files.readString(example("specialty-matrix/" + file)));
        }
        apply(example("specialty-matrix/matrix.yaml"));

        run("load_matrix");
        assertThat(file(run("fill_specialties"), "providers.csv"))
                .contains("002,DO,Cholecap,CARD-02\n003,NP,Restolar,\n");

        run("update_matrix");
        assertThat(file(run("fill_specialties"), "providers.csv")).isEqualTo("""
                id,designation,product,specialty
                001,MD,Cholecap,CARD-01
                002,DO,Cholecap,CARD-07
                003,NP,Restolar,PSYC-03
                004,RN,Labrinone,
                """);
    }

    @Test
    void rulesAndTheRestLookupAgree() {
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", TABLE));
        List<List<@Nullable String>> keys = CASES.stream()
                .map(each -> Arrays.asList(each.name(), each.other()))
                .toList();
        upload(name + ".csv", "k1,k2\n" + CASES.stream().map(Case::line).collect(joining()));
        apply("""
                kind: Subscription
                name: ${NAME}
                extract: [{file: '${NAME}.csv', connection: files, as: keys}]
                steps:
                  - rules:
                      - "one = LOOKUP('${NAME}__t', 'v', \\"2_name\\": k1, \\"a__r.b__c\\": k2)"
                      - "many = to_json(LOOKUPN('${NAME}__t', 'v', \\"2_name\\": k1, \\"a__r.b__c\\": k2))::VARCHAR"
                      - "known = LOOKUPVALIDATE('${NAME}__t', \\"2_name\\": k1, \\"a__r.b__c\\": k2)::VARCHAR"
                publish: {format: {type: json}, to: [{connection: files}]}
                """);

        JsonNode byRules = Json.PUBLIC.read(file(run(name), "keys.json"), JsonNode.class);
        JsonNode first = overRest(keys, false);
        JsonNode all = overRest(keys, true);

        for (int index = 0; index < CASES.size(); index++) {
            JsonNode matches = Json.PUBLIC.tree(CASES.get(index).matches());
            JsonNode row = byRules.get(index);
            assertThat(Arrays.asList(
                            row.get("one").textValue(), first.get(index).textValue()))
                    .as("first match of %s", keys.get(index))
                    .containsOnly(matches.path(0).textValue());
            assertThat(List.of(row.get("many").textValue(), all.get(index).toString()))
                    .as("all matches of %s", keys.get(index))
                    .containsOnly(matches.toString());
            assertThat(row.get("known").asBoolean())
                    .as("any match of %s", keys.get(index))
                    .isEqualTo(!matches.isEmpty());
        }
    }

    private JsonNode overRest(List<List<@Nullable String>> keys, boolean all) {
        Body request = Body.json(Map.of("select", "v", "by", List.of("2_name", "a__r.b__c"), "keys", keys, "all", all));
        return api.post(Route.to("lookup-tables", name + "__t", "lookup"), request)
                .get("values");
    }
}
