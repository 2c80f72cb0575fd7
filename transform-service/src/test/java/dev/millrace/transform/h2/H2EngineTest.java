package dev.millrace.transform.h2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.query.Engine;
import dev.millrace.transform.EngineContract;
import org.junit.jupiter.api.Test;

class H2EngineTest extends EngineContract {
    @Override
    protected Engine engine() {
        return Engine.H2;
    }

    @Test
    void anIndexIsNeverTakenToBeSorted() {
        assertThat(select(
                        "SELECT a, count(*) AS n, min(b) AS b FROM input__csv WHERE b = 'x' GROUP BY a ORDER BY a",
                        "a,b\n2,x\n1,x\n2,x\n1,y\n"))
                .isEqualTo("a,n,b\n1,1,x\n2,2,x\n");
    }
}
