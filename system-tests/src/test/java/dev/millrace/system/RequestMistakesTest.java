package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Body;
import dev.millrace.cli.client.Route;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls that are slightly wrong must be refused, not taken for something else. */
class RequestMistakesTest extends SystemTest {
    @ParameterizedTest
    @CsvSource({
        "/jobs?limit=all, limit: This must be a whole number",
        "/jobs?state=done, state: This must be one of QUEUED",
        "/jobs/any?wait=30, wait: '30' is not a length of time"
    })
    void aBadParameterIsNamed(String route, String message) {
        assertThatThrownBy(() -> api.get(new Route(route))).hasMessageContaining(message);
    }

    @Test
    void aFileIsNotReplacedByAFormOrThroughANameWithASemicolon() {
        upload(name, "first");
        upload(name + ";2", "second");

        assertThatThrownBy(() -> api.put(new Route("/files/" + name + ";3"), Body.text("text/csv", "third")))
                .hasMessageContaining("write it as %3B");
        assertThatThrownBy(() -> api.put(Route.file(name), Body.text("multipart/form-data; boundary=b", "--b--")))
                .hasMessageContaining("takes no form");
        assertThat(api.text(Route.file(name))).isEqualTo("first");
        assertThat(api.text(Route.file(name + ";2"))).isEqualTo("second");
    }

    @Test
    void aMisspeltNameIsAnsweredWithTheRightOne() {
        apply("{kind: Subscription, name: ${NAME}, extract: [{file: a.csv, as: a}]}");
        api.put(Route.to("lookup-tables", name + "__t"), Body.text("text/csv", "k\na\n"));
        token("viewer");
        String typo = "x" + name;
        String question = "did you mean '" + name;

        assertThatThrownBy(() -> start(typo)).hasMessageContaining(question + "'");
        assertThatThrownBy(() -> api.get(Route.to("subscriptions", typo))).hasMessageContaining(question + "'");
        assertThatThrownBy(() -> api.delete(Route.to("subscriptions", typo))).hasMessageContaining(question + "'");
        assertThatThrownBy(() -> api.get(Route.to("lookup-tables", typo + "__t")))
                .hasMessageContaining(question + "__t'");
        assertThatThrownBy(() -> lookUp(typo + "__t", "k", "k", "a")).hasMessageContaining(question + "__t'");
        assertThatThrownBy(() -> api.delete(Route.to("tokens", typo + "_viewer")))
                .hasMessageContaining(question + "_viewer'");
    }

    @Test
    void onlyAnAdminIsToldTheNamesOfTokens() {
        Api editor = new Api(stack.endpoints().api(), token("editor"));
        token("viewer");

        assertThatThrownBy(() -> editor.delete(Route.to("tokens", name + "_viewers")))
                .hasMessageContaining("needs the role admin")
                .hasMessageNotContaining(name + "_viewer");
    }

    @Test
    void aNullCharacterInTheAddressIsRefused() {
        assertThatThrownBy(() -> api.get(Route.to("jobs").with("subscription", "a\0")))
                .hasMessageContaining("the null character; remove it");
    }

    @Test
    void aMistakeInTheEditorIsNotBlamedOnASavedQuery() {
        assertThatThrownBy(() -> api.post(Route.to("sql"), Body.json(Map.of("sql", "SELECT nope"))))
                .hasMessageStartingWith("The query failed on postgres: column \"nope\" does not exist");
    }
}
