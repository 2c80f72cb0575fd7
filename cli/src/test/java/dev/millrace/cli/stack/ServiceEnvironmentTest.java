package dev.millrace.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ServiceEnvironmentTest {
    private final ServiceEnvironment environment = new ServiceEnvironment(
            Map.of(
                    "MILLRACE_CONTROL_PASSWORD",
                    "c",
                    "MILLRACE_ADMIN_TOKEN",
                    "a",
                    "MILLRACE_PSEUDONYM_KEY",
                    "p",
                    "MILLRACE_KEYS",
                    "chosen"),
            Map.of(
                    "MILLRACE_KEYS",
                    "own",
                    "MILLRACE_TOKEN",
                    "t",
                    "QUARKUS_MAILER_PASSWORD",
                    "m",
                    "SHOP_PASSWORD",
                    "s",
                    "PATH",
                    "/bin"));

    @Test
    void eachSecretReachesOnlyTheServiceThatNeedsIt() {
        assertThat(environment.of(Service.CONFIG))
                .containsOnlyKeys(
                        "PATH",
                        "MILLRACE_KEYS",
                        "MILLRACE_CONTROL_PASSWORD",
                        "MILLRACE_ADMIN_TOKEN",
                        "QUARKUS_MAILER_PASSWORD");
        assertThat(environment.of(Service.EXTRACT)).containsOnlyKeys("PATH", "MILLRACE_KEYS", "MILLRACE_PSEUDONYM_KEY");
        assertThat(environment.of(Service.TRANSFORM)).containsOnlyKeys("PATH", "MILLRACE_KEYS");
    }

    @Test
    void theUsersSettingWins() {
        assertThat(environment.of(Service.PUBLISH)).containsEntry("MILLRACE_KEYS", "own");
    }
}
