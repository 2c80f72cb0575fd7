package dev.millrace.config.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private static Admission.Claim queued(String id, String locks, String connections) {
        return new Admission.Claim(id, "QUEUED", locks, connections);
    }

    @Test
    void aYoungerJobDoesNotOvertakeOneThatWaitsForTheSameTable() {
        List<Admission.Claim> claims = List.of(
                new Admission.Claim("running", "RUNNING", "a", ""),
                queued("older", "a table", ""),
                queued("younger", "b table", ""),
                queued("unrelated", "c", ""),
                queued("preview", "", ""));
        assertThat(Admission.admissible(claims, 8)).containsExactly("unrelated", "preview");
    }

    @Test
    void aConnectionTakesOnlySoManyJobs() {
        List<Admission.Claim> claims = List.of(
                new Admission.Claim("running", "RUNNING", "a", "erp"),
                queued("second", "b", "erp lake"),
                queued("third", "c", "erp"),
                queued("elsewhere", "d", "lake"));
        assertThat(Admission.admissible(claims, 2)).containsExactly("second", "elsewhere");
    }
}
