package dev.millrace.config.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.config.definition.Definitions;
import dev.millrace.config.definition.Review;
import dev.millrace.model.definition.Definition;
import dev.millrace.testing.Requests;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseExtractCheckTest {
    private static final Definitions SAVED = Definitions.BUILT_IN.with(Stream.of(
                    "{kind: Connection, name: pg, type: postgres, url: 'jdbc:postgresql://db/x', user: u}",
                    "{kind: Connection, name: my, type: mysql, url: 'jdbc:mysql://db/x', user: u}",
                    "{kind: Connection, name: crm, type: postgres, url: 'jdbc:postgresql://db/crm', user: u}",
                    "{kind: Connection, name: twin, type: postgres, url: 'jdbc:postgresql://db/crm?sslmode=require', user: v}",
                    "{kind: DataModel, name: people, connection: crm, objects: {hcp: {key: id, optOut: {column: gone}}}}",
                    "{kind: DataModel, name: bare, connection: twin, objects: {hcp: {key: id}}}",
                    "{kind: DataModel, name: m, connection: my, objects: {hcp: {key: id, changed: at}, hco: {key: id}}}")
            .map(yaml -> Requests.definition(yaml, Definition.class))
            .toList());

    private static List<String> errors(String yaml) {
        Review review = new Review(SAVED);
        new DatabaseExtractCheck().check(Requests.definition(yaml, Definition.class), review);
        return review.errors().stream()
                .map(error -> error.path() + " " + error.code())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            table: t, connection: reporting                                      |
            table: t, connection: files                                          | connection WRONG_CONNECTION_TYPE
            table: t, connection: nowhere                                        | connection UNKNOWN_CONNECTION
            table: t, connection: my, filter: "a = 1 # it's fine"                |
            table: t, connection: pg, filter: "a = 1 # it's fine"                | filter SQL_SYNTAX
            table: t, connection: pg, delta: {column: c, filter: "true; true"}   | delta.filter NOT_AN_EXPRESSION
            table: t, connection: pg, joins: [{table: u, on: {a: b}, filter: (}] | joins[0].filter SQL_SYNTAX
            model: m, objects: {hco: {limit: 5}}                                 |
            table: hcp, connection: crm                                          |
            table: hcp, connection: twin                                         | connection OPT_OUTS_EXPOSED
            table: hcp, connection: twin, maskOptOuts: false                     |
            model: bare                                                          | model OPT_OUTS_EXPOSED
            model: other                                                         | model UNKNOWN_DATA_MODEL
            model: m, objects: {person: {}}                                      | objects.person UNKNOWN_OBJECT
            model: m, objects: {hcp: {limit: 5}}                                 | objects.hcp.limit LIMIT_ON_DELTA
            model: m, objects: {hcp: {limit: 5}}, delta: false                   |
            model: m, objects: {hco: {limit: 5}}, related: {}                    | objects.hco.limit INVALID_VALUE
            model: m, objects: {hco: {delta: {}}}                                | objects.hco.delta.column MISSING_FIELD
            model: m, objects: {hcp: {delta: {}}}, delta: false                  | objects.hcp.delta INVALID_VALUE
            model: m, objects: {hco: {filter: a = 1 LIMIT 3}}                    | objects.hco.filter NOT_AN_EXPRESSION
            model: m, includeReference: true                                     | includeReference INVALID_VALUE
            model: m, recordStates: [VALID]                                      | recordStates INVALID_VALUE
            """)
    void refusesAnExtractThatCannotWork(String extract, String expected) {
        assertThat(errors("{kind: Subscription, name: s, extract: [{%s}]}".formatted(extract)))
                .isEqualTo(Stream.ofNullable(expected)
                        .map(error -> "extract[0]." + error)
                        .toList());
    }

    @Test
    void aDataModelDescribesASourceDatabase() {
        assertThat(errors("{kind: DataModel, name: n, connection: reporting, objects: {a: {key: id}}}"))
                .containsExactly("connection WRONG_CONNECTION_TYPE");
    }
}
