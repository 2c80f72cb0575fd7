package dev.millrace.config.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.sql.PhysicalNames;
import dev.millrace.sql.SelectStatement;
import dev.millrace.sql.SqlDialect;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * H2 can't parse without working out constant expressions, which may take any time and memory. So it parses in a small
 * process of its own, and a query that overwhelms that process is left for its first job to judge.
 */
final class H2Parser implements Parser {
    private static final int PATIENCE_SECONDS = 15;
    private static final int JVM_FAILED = 1;
    private static final int MAX_STUB_COLUMNS = 5_000;

    @Override
    public Optional<Complaint> complaint(String sql, SelectStatement statement) {
        try {
            Process process = command().start();
            CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .execute(process.toHandle()::destroyForcibly);
            try (InputStream reply = process.getInputStream()) {
                try (OutputStream request = process.getOutputStream()) {
                    request.write((stubs(statement) + H2ParserProcess.SEPARATOR + sql).getBytes(UTF_8));
                }
                String[] parts = new String(reply.readAllBytes(), UTF_8).split(H2ParserProcess.SEPARATOR, 2);
                if (process.onExit().join().exitValue() == JVM_FAILED) {
                    throw new Failure(
                            CommonError.INTERNAL_ERROR, "H2's parser could not run; the service's log has the details");
                }
                return parts.length == 2
                        ? Optional.of(new Complaint(Integer.parseInt(parts[0]), parts[1]))
                        : Optional.empty();
            }
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }

    /** H2 looks tables up as it parses. Each gets a column for every name in the query. */
    private static String stubs(SelectStatement statement) {
        String columns = statement.names().stream()
                .limit(MAX_STUB_COLUMNS)
                .map(name -> SqlDialect.H2.identifier(PhysicalNames.of(name)) + " VARCHAR")
                .collect(joining(", "));
        return statement.tables().stream()
                .map(table -> "CREATE TABLE %s (%s);"
                        .formatted(SqlDialect.H2.identifier(PhysicalNames.of(table.name())), columns))
                .collect(joining());
    }

    private static ProcessBuilder command() {
        String classPath = Stream.of(H2ParserProcess.class, org.h2.Driver.class)
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().toString())
                .map(location -> Path.of(URI.create(location.replaceAll("^jar:|!/$", "")))
                        .toString())
                .collect(joining(File.pathSeparator));
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-Xlog:disable",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Duser.language=en",
                "-cp",
                classPath,
                H2ParserProcess.class.getName());
        command.environment().clear();
        command.environment().put("LC_ALL", "C.UTF-8");
        return command.redirectError(ProcessBuilder.Redirect.INHERIT);
    }
}
