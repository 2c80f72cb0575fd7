package dev.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Runs the peers that are shell scripts. */
final class Shell {
    private Shell() {}

    static boolean has(String program) throws IOException, InterruptedException {
        return new ProcessBuilder("/bin/sh", "-c", "command -v \"$0\"", program)
                        .start()
                        .waitFor()
                == 0;
    }

    static void run(Path folder, Map<String, String> variables, String script)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().putAll(variables);
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("A script ended with status %d: %s".formatted(process.exitValue(), output.strip()));
        }
    }
}
