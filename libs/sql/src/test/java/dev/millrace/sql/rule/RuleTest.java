package dev.millrace.sql.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.parameter.Parameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleTest {
    @Test
    void aLookupInAKeyComesFirst() {
        Rule rule = Rule.parse(
                "\"a b\" = upper(LOOKUP('Outer__t', 'v', \"2_k\": lookupn('inner__t', 'w', k: x)[1], j: y))");

        assertThat(rule.column()).isEqualTo("a b");
        assertThat(rule.tables()).containsExactly("inner__t", "outer__t");
        assertThat(rule.lookups().get(1).columns()).containsExactly("v", "2_k", "j");
        assertThat(rule.expressions())
                .extracting(expression -> expression.render(Parameters.NONE).replace(" ", ""))
                .containsExactly("(x)", "(\"#0\"[1])", "(y)", "(upper(\"#1\"))");
    }

    @Test
    void textThatLooksLikeALookupIsText() {
        assertThat(Rule.parse("a = 'other__t' || 'LOOKUP(''x__t'', ''v'', k: 1)' || lookup -- LOOKUP(")
                        .lookups())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            upper(a)                                 | 1  | starts with a column
            2_name = 1                               | 1  | double quotes
            a =                                      | 3  | nothing follows
            a = upper(b                              | 10 | never closed
            a = 1) FROM secrets WHERE (1             | 6  | closes nothing
            a = 1; DROP TABLE t                      | 6  | can't be part of an expression
            a = LOOKUP('t__t', 'v')                  | 11 | an argument is missing
            a = LOOKUP('t', 'v', k: b)               | 12 | ends in __t
            a = LOOKUP('t__t', v, k: b)              | 20 | single quotes
            a = LOOKUP('t__t', 'v', k = b)           | 25 | column: value
            a = LOOKUP('t__t', 'v', a__r.b__c: b)    | 25 | double quotes
            a = LOOKUP('t__t', 'v', k: b FROM t)     | 30 | can't be part of an expression
            a = LOOKUPVALIDATE('t__t', 'v', k: b)    | 28 | column: value
            """)
    void aMistakeIsRefusedWithItsPosition(String rule, int column, String message) {
        assertThatThrownBy(() -> Rule.parse(rule))
                .hasMessageStartingWith("Line 1, column " + column + ":")
                .hasMessageContaining(message);
    }
}
