package dev.millrace.transform.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.query.Engine;
import dev.millrace.transform.EngineContract;
import org.junit.jupiter.api.Test;

class PostgresEngineTest extends EngineContract {
    @Override
    protected Engine engine() {
        return Engine.POSTGRES;
    }

    @Test
    void operatorsThatJdbcWouldTakeForItsOwnReachTheServer() {
        assertThat(select("SELECT CAST(a AS jsonb) ? 'k' AS found FROM input__csv", "a\n\"{\"\"k\"\": 1}\"\n"))
                .isEqualTo("found\ntrue\n");
    }
}
