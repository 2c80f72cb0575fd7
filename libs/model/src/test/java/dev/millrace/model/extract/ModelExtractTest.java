package dev.millrace.model.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.failure.InvalidDefinition;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelExtractTest {
    private static final DataModel MODEL = read("""
            name: network
            connection: master
            objects:
              hco: {key: id, parent: {column: system_id, object: system}}
              system: {key: id}
              hcp: {key: id, changed: modified, parent: {column: hco_id, object: hco}}
              address: {key: id, owner: {column: hcp_id, object: hcp}}
            """, DataModel.class);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            objects: all                                                    | hco system hcp address
            objects: none, includeReference: true                           | reference
            objects: {hcp: {as: people}}                                    | people
            objects: {hcp: }, related: {}                                   | hcp hco address
            objects: {hcp: {}}, related: {levels: 2}                        | hcp hco address system
            objects: {hcp: {}, hco: {enabled: false}}, related: {levels: 2} | hcp address
            """)
    void namesItsDatasetsAndReadsBackTheSame(String options, String datasets) {
        ModelExtract extract = read("{model: network, " + options + "}", ModelExtract.class);

        assertThat(extract.datasets(MODEL)).containsExactly(datasets.split(" "));
        assertThat(Json.PUBLIC.read(Json.PUBLIC.write(extract), Extract.class)).isEqualTo(extract);
    }

    @Test
    void anObjectIsADeltaIfItOrItsOwnerHasAChangedColumn() {
        ModelExtract delta = read("model: network", ModelExtract.class);
        ModelExtract whole = read("{model: network, delta: false}", ModelExtract.class);

        assertThat(delta.datasets(MODEL))
                .filteredOn(name -> delta.isDelta(MODEL, name))
                .containsExactly("hcp", "address");
        assertThat(whole.datasets(MODEL)).noneMatch(name -> whole.isDelta(MODEL, name));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {model: m, objects: some}                             | objects
            {model: m, objects: {hcp: {colums: [a]}}}             | objects.hcp.colums
            {model: m, objects: {hcp: {limit: 0}}}                | objects.hcp.limit
            {model: m, objects: {hcp: {columns: []}}}             | objects.hcp.columns
            {table: t, connection: c, columns: []}                | columns
            {table: t, connection: c, types: {a: blob}}           | types.a
            {table: t, connection: c, columns: [a, A]}            | columns
            {table: t, connection: c, delta: {lookBack: 5m}}      | delta.column
            {table: t, connection: c, delta: {column: a}, limit: 1} | limit
            {table: t, connection: c, joins: [{table: u}]}        | joins[0].on
            {table: t, connection: c, created: {column: a}}       | created.from
            """)
    void aBadOptionIsRefusedWithItsPath(String yaml, String path) {
        assertThat(catchThrowableOfType(InvalidDefinition.class, () -> read(yaml, Extract.class))
                        .problems())
                .extracting(Problem::path)
                .containsExactly(path);
    }

    @Test
    void aModelRefusesUnknownAndCircularOwners() {
        String model = "{name: m, connection: c, objects: {a: {key: id, owner: {column: x, object: %s}}}}";

        assertThatThrownBy(() -> read(model.formatted("b"), DataModel.class)).hasMessageContaining("no object 'b'");
        assertThatThrownBy(() -> read(model.formatted("a"), DataModel.class)).hasMessageContaining("owning itself");
    }

    private static <T> T read(String yaml, Class<T> type) {
        return Json.PUBLIC.bind(YamlText.documents(yaml).get(0), type);
    }
}
