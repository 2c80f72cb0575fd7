package dev.millrace.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.cli.stack.Login;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.common.utils.Utils;

/** What can befall a local stack's database server and its disk, for a while. */
record Outages(Stack stack) {
    private static final List<String> DATABASES = List.of("control", "reporting");

    /** As in a failover: the sessions end, and those that begin meanwhile stay read-only for as long as they live. */
    void readOnly(Background.Task meanwhile) throws Exception {
        Login superuser = superuser();
        for (String database : DATABASES) {
            await().ignoreExceptions()
                    .untilAsserted(() -> superuser.execute(
                            "ALTER DATABASE %s SET default_transaction_read_only = on".formatted(database)));
        }
        try {
            superuser.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname IN ('control', 'reporting')");
            meanwhile.run();
        } finally {
            for (String database : DATABASES) {
                superuser.execute("ALTER DATABASE %s RESET default_transaction_read_only".formatted(database));
            }
        }
    }

    /** No process of the stack can write to a file, {@code up} included. A limit on file size needs no privilege. */
    void fullDisk(Background.Task meanwhile) throws Exception {
        try {
            limitFileSize("0");
            meanwhile.run();
        } finally {
            // The second pass is for a process that was born, with its parent's limit, during the first.
            limitFileSize("unlimited");
            limitFileSize("unlimited");
        }
    }

    private void limitFileSize(String bytes) throws IOException, InterruptedException {
        assertThat(limitFileSize(stack.up().toHandle(), bytes))
                .as("exit status of prlimit")
                .isZero();
        for (ProcessHandle process : stack.up().descendants().toList()) {
            limitFileSize(process, bytes);
        }
    }

    static int limitFileSize(ProcessHandle process, String bytes) throws IOException, InterruptedException {
        return new ProcessBuilder("prlimit", "--pid=" + process.pid(), "--fsize=" + bytes + ":")
                .start()
                .waitFor();
    }

    private Login superuser() throws IOException {
        String password = Utils.loadProps(
                        stack.data().root().resolve("secrets.properties").toString())
                .getProperty("postgres.postgres");
        return new Login(ControlDatabase.of(stack).login().port(), "postgres", "postgres", password);
    }
}
