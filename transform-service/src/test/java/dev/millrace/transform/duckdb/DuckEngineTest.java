package dev.millrace.transform.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.query.Engine;
import dev.millrace.transform.EngineContract;
import dev.millrace.transform.TransformFixture;
import org.junit.jupiter.api.Test;

class DuckEngineTest extends EngineContract {
    @Override
    protected Engine engine() {
        return Engine.DUCKDB;
    }

    @Test
    void aNumberWithMoreDigitsThanDuckDbHoldsIsNotRounded() {
        String rows = "n\n0." + "123456789".repeat(5) + "\n";
        String table = TransformFixture.table("", TransformFixture.dataset(rows.replace("n\n", "n:numeric\n")), null);

        assertThatThrownBy(() -> select("SELECT n FROM " + table, "a\n"))
                .hasMessageContaining("needs more than the 38 digits that duckdb holds");
    }

    @Test
    void aRowThatIsTooLongSaysSoWithoutQuotingIt() {
        assertThatThrownBy(() -> select("SELECT length(a) AS n FROM input__csv", "a\n" + "x".repeat(17 << 20) + "\n"))
                .hasMessageContaining("a row of more than 16 MB")
                .hasMessageNotContaining("xxx");
    }

    @Test
    void itsOwnSyntaxAndTypesWork() {
        assertThat(select("PIVOT input__csv ON k USING max(v)", "k,v\nx,1\ny,2\n"))
                .isEqualTo("x,y\n1,2\n");
        assertThat(select("FROM input__csv SELECT {'k': a} AS s, [[1, 2], [3]] AS l", "a\nx\n"))
                .isEqualTo("s,l\n\"{\"\"k\"\":\"\"x\"\"}\",\"{{1,2},{3}}\"\n");
    }
}
