package dev.millrace.cli.stack;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * How to run one process of the stack.
 *
 * @param environment all that the process gets: it inherits nothing
 * @param stopSignal asks for an orderly stop
 * @param abortSignal ends the process at once, when the stack itself has been killed
 * @param stuck whether the process says that only a restart will help it
 */
record Program(
        String name,
        List<String> command,
        Map<String, String> environment,
        String stopSignal,
        String abortSignal,
        BooleanSupplier ready,
        BooleanSupplier stuck) {
    Program(
            String name,
            List<String> command,
            Map<String, String> environment,
            String stopSignal,
            String abortSignal,
            BooleanSupplier ready) {
        this(name, command, environment, stopSignal, abortSignal, ready, () -> false);
    }

    Program stuckWhen(BooleanSupplier check) {
        return new Program(name, command, environment, stopSignal, abortSignal, ready, check);
    }

    /** A program for the JVM that runs this command. */
    static Program java(
            String name, String heap, List<String> arguments, Map<String, String> environment, BooleanSupplier ready) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms64m",
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-Dfile.encoding=UTF-8",
                "--enable-native-access=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED"));
        if (Runtime.version().feature() >= 23) {
            command.add("--sun-misc-unsafe-memory-access=allow");
        }
        command.addAll(arguments);
        return new Program(name, command, environment, "TERM", "KILL", ready);
    }
}
