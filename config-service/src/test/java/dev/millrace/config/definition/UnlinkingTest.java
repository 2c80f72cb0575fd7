package dev.millrace.config.definition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.definition.Definition;
import dev.millrace.model.query.Query;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.testing.Requests;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnlinkingTest {
    private static final List<Definition> QUERIES = Editor.parse("""
            {kind: Query, name: clean, sql: SELECT a FROM raw__csv, output: {file: cleaned}}
            ---
            {kind: Query, name: count, sql: SELECT count(*) AS n FROM raw__csv, output: {file: counted}}
            ---
            {kind: Query, name: shadow, sql: SELECT a FROM raw__csv, output: {file: raw}}
            """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clean  | {query: clean}, {query: count}  | true
            clean  | {query: clean}                  | false
            clean  | {query: clean}, {distinct: {}}  | false
            shadow | {query: shadow}, {query: clean} | false
            """)
    void aSubscriptionStaysEnabledOnlyIfNothingNewCouldLeave(String query, String steps, boolean enabled) {
        Subscription subscription = Requests.definition(
                "{kind: Subscription, name: s, extract: [{file: raw.csv, as: raw}], steps: [%s], publish: {to: [{connection: files}]}}"
                        .formatted(steps),
                Subscription.class);
        Definitions definitions = Definitions.BUILT_IN.with(QUERIES);
        Subscription shorter = Unlinking.without(definitions.get(Query.class, query), subscription, definitions);
        assertThat(shorter.steps()).hasSize(subscription.steps().size() - 1);
        assertThat(shorter.enabled()).isEqualTo(enabled);
    }
}
