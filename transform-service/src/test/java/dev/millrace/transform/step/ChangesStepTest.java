package dev.millrace.transform.step;

import static dev.millrace.transform.step.Steps.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.dataset.Dataset;
import dev.millrace.model.job.Mode;
import dev.millrace.model.job.Stage;
import dev.millrace.model.stage.Bindings;
import dev.millrace.model.stage.Extraction;
import dev.millrace.model.stage.Results;
import dev.millrace.testing.Requests;
import dev.millrace.transform.TransformFixture;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangesStepTest {
    private static final String CHANGES = "changes: {key: [id]}";

    private Map<String, Dataset> baselines = Map.of();

    private String next(String input) {
        return next(input, Steps.subscription(CHANGES));
    }

    /** Runs a job after the last one. */
    private String next(String input, Requests subscription) {
        Results results = TransformFixture.SHARED.run(subscription
                .bindings(new Bindings(Map.of(), Map.of(), baselines, List.of()))
                .results(Results.NONE.withExtracts(List.of(Extraction.whole("input", TransformFixture.dataset(input)))))
                .to(Stage.TRANSFORM));
        baselines = new HashMap<>();
        results.steps().forEach(step -> baselines.putAll(step.baselines()));
        return TransformFixture.csv(results.datasets().get("input"));
    }

    @Test
    void eachJobGivesWhatDiffersFromTheLast() {
        assertThat(next("id,v\n1,a\n2,b\n3,c\n5,\n6,\n"))
                .isEqualTo("id,v,_change\n1,a,insert\n2,b,insert\n3,c,insert\n5,,insert\n6,,insert\n");
        String second = "id,v\n4,d\n2,B\n1,a\n5,\n6,\"\"\n";
        assertThat(next(second)).isEqualTo("id,v,_change\n4,d,insert\n2,B,update\n6,\"\",update\n3,c,delete\n");
        assertThat(next(second)).isEqualTo("id,v,_change\n");
    }

    @Test
    void theBaselineOutlivesAddedStepsAndMovedColumns() {
        next("id,v,gone\n1,a,x\n2,b,x\n3,c,x\n");

        assertThat(next("v,id,added\na,1,\nb,2,y\n", Steps.subscription("distinct:", CHANGES)))
                .isEqualTo("v,id,added,_change\nb,2,y,update\nc,3,,delete\n");
    }

    @Test
    void aKeyThatTheBaselineLacksStartsAfresh() {
        next("id\n1\n");

        assertThat(next("code\n1\n", Steps.subscription("changes: {key: [code]}")))
                .isEqualTo("code,_change\n1,insert\n");
    }

    @Test
    void ignoredColumnsMakeNoUpdate() {
        next("id,v,seen\n1,a,monday\n2,b,monday\n");

        assertThat(next(
                        "id,v,seen\n1,a,friday\n2,B,friday\n",
                        Steps.subscription("changes: {key: [id], ignore: [seen]}")))
                .isEqualTo("id,v,seen,_change\n2,B,friday,update\n");
    }

    @Test
    void aFullJobSendsEveryRowAgainAndStillDeletes() {
        next("id\n1\n2\n");

        assertThat(next("id\n1\n3\n", Steps.subscription(CHANGES).mode(Mode.FULL)))
                .isEqualTo("id,_change\n1,update\n3,insert\n2,delete\n");
    }

    @Test
    void aPreviewTakesNoRowBeyondItsSampleForDeleted() {
        next("id,v\n1,a\n2,b\n");

        assertThat(next("id,v\n1,A\n", Steps.subscription(CHANGES).preview(1))).isEqualTo("id,v,_change\n1,A,update\n");
    }

    @Test
    void theKeyMustBeOne() {
        assertThat(failure("id\n1\n1\n", CHANGES))
                .startsWith("DUPLICATE_KEY Step 1 (changes): rows 1 and 2 have the same 'id'");
        assertThat(failure("id\n1\n\n", CHANGES)).startsWith("NULL_KEY Step 1 (changes): column 'id' is null in row 2");
    }
}
