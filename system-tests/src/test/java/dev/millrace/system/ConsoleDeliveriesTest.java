package dev.millrace.system;

import dev.millrace.model.job.JobState;
import dev.millrace.testing.TestReceiver;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ConsoleDeliveriesTest extends ConsoleTest {
    @Test
    void aFailedJobShowsWhichDestinationHasTheFile() throws IOException {
        try (TestReceiver erp = new TestReceiver()) {
            erp.answer(204, 400);
            upload(name + ".csv", "a\n1\n");
            variables.put("URL", erp.url());
            apply("""
                    {kind: Connection, name: '${NAME}', type: http, url: '${URL}'}
                    ---
                    kind: Subscription
                    name: ${NAME}
                    extract: [{file: '${NAME}.csv', as: input}]
                    publish: {to: [{connection: '${NAME}', path: /one}, {connection: '${NAME}', path: /two}]}
                    """);

            page.navigate("/jobs/" + ended(start(name), JobState.FAILED).id());

            expect(main()).containsText(":/one has all of input.csv");
            expect(main()).containsText(":/two has nothing of input.csv");
        }
    }
}
