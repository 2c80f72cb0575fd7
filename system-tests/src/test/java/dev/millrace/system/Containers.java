package dev.millrace.system;

import dev.millrace.testing.TestS3;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.testcontainers.containers.MinIOContainer;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** For {@code -Pcontainers}: the services as processes, with Kafka, PostgreSQL and an S3 server in containers. */
final class Containers {
    private Containers() {}

    static Stack startStack(Path folder) throws IOException {
        var kafka = new KafkaContainer("apache/kafka:4.1.2");
        var postgres = new PostgreSQLContainer("postgres:17").withCommand("postgres", "-c", "max_connections=300");
        // MinIO's own image is no longer published; this one is a fork.
        var minio = new MinIOContainer(DockerImageName.parse("pgsty/silo:RELEASE.2026-09-03T13-18-01Z")
                        .asCompatibleSubstituteFor("minio/minio"))
                .withUserName(TestS3.ACCESS_KEY)
                .withPassword(TestS3.SECRET_KEY);
        Startables.deepStart(kafka, postgres, minio).join();

        Map<String, String> variables = new HashMap<>(Stack.store(minio.getS3URL(), "store"));
        try (var connection = postgres.createConnection("");
                Statement sql = connection.createStatement()) {
            minio.execInContainer("mkdir", "/data/store");
            for (String name : List.of("control", "reporting")) {
                sql.execute("CREATE ROLE %s LOGIN PASSWORD '%1$s-password'".formatted(name));
                sql.execute("CREATE DATABASE %s OWNER %1$s".formatted(name));
                String prefix = "MILLRACE_" + name.toUpperCase(Locale.ROOT);
                variables.put(
                        prefix + "_URL",
                        "jdbc:postgresql://%s:%d/%s"
                                .formatted(postgres.getHost(), postgres.getFirstMappedPort(), name));
                variables.put(prefix + "_USER", name);
                variables.put(prefix + "_PASSWORD", name + "-password");
            }
            sql.execute("""
                    REVOKE ALL ON DATABASE control FROM PUBLIC;
                    ALTER ROLE reporting CREATEROLE;
                    GRANT SET ON PARAMETER temp_file_limit TO reporting
                    """);
        } catch (SQLException | InterruptedException e) {
            throw new IOException("The containers could not be set up", e);
        }
        return Stack.start(folder, variables, "--kafka", kafka.getBootstrapServers());
    }
}
