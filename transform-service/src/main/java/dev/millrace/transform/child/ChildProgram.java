package dev.millrace.transform.child;

import dev.millrace.transform.limit.QueryLimits;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How to start one kind of child process.
 *
 * @param libraries a class from each jar that the child needs beside this module
 * @param whenOutOfMemory what the author of a query can do when it passes the memory limit
 */
public record ChildProgram(
        String name, Class<?> main, List<Class<?>> libraries, List<String> jvmOptions, String whenOutOfMemory) {
    private static final List<String> COMMON_OPTIONS = List.of(
            // Standard output carries the replies, so the JVM must keep off it.
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData",
            "-XX:-CreateCoredumpOnCrash",
            "-Duser.timezone=UTC",
            "-Duser.language=en",
            "-Duser.country=US");

    /** The child inherits no environment, and so none of the worker's credentials. */
    Process start(ChildFolder folder, QueryLimits limits) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(COMMON_OPTIONS);
        command.addAll(jvmOptions);
        command.add("-Djava.io.tmpdir=" + folder.home());
        command.addAll(List.of(
                "-cp", classPath(), main.getName(), Long.toString(limits.memory()), Long.toString(limits.disk())));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.home().toFile())
                .redirectError(folder.log().toFile());
        builder.environment().clear();
        builder.environment().put("LC_ALL", "C.UTF-8");
        return builder.start();
    }

    private String classPath() {
        return Stream.concat(Stream.of(main), libraries.stream())
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().toString())
                .map(location -> Path.of(URI.create(location.replaceAll("^jar:|!/$", "")))
                        .toString())
                .distinct()
                .collect(Collectors.joining(File.pathSeparator));
    }
}
