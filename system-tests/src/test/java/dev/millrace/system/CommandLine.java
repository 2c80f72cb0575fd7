package dev.millrace.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.Millrace;
import dev.millrace.cli.Terminal;
import dev.millrace.testing.Processes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs {@code ./millrace} as a user does, or calls its commands in this process. */
final class CommandLine {
    private static final Path SCRIPT = Processes.projectRoot().resolve("millrace");

    private CommandLine() {}

    record Result(int status, String out, String err) {
        /** What the command printed, given that it succeeded. */
        String succeeded() {
            assertThat(status).as("exit status after%n%s%s", out, err).isZero();
            return out;
        }
    }

    static ProcessBuilder process(Map<String, String> variables, List<?> arguments) {
        return process(SCRIPT, variables, arguments);
    }

    /** It gets the given variables, and none of Millrace's own from the environment of the tests. */
    private static ProcessBuilder process(Path program, Map<String, String> variables, List<?> arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(program), arguments.stream())
                .map(Object::toString)
                .toList());
        builder.environment().keySet().removeIf(name -> name.startsWith("MILLRACE_"));
        builder.environment().put("MILLRACE_REBUILD", "false");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(variables);
        return builder;
    }

    /** Saves the start of a JVM, and so proves nothing of the script. */
    static Result call(Map<String, String> variables, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                variables,
                false);
        int status = Millrace.run(
                terminal, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    static Result run(Map<String, String> variables, Object... arguments) {
        return run(SCRIPT, variables, arguments);
    }

    static Result run(Path program, Map<String, String> variables, Object... arguments) {
        try {
            Path folder = Processes.temporaryFolder();
            Process process = process(program, variables, List.of(arguments))
                    .directory(folder.toFile())
                    .redirectOutput(folder.resolve("out").toFile())
                    .redirectError(folder.resolve("err").toFile())
                    .start();
            try {
                assertThat(process.onExit()).succeedsWithin(Duration.ofMinutes(5));
            } finally {
                process.destroy();
            }
            return new Result(
                    process.exitValue(),
                    Files.readString(folder.resolve("out")),
                    Files.readString(folder.resolve("err")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
