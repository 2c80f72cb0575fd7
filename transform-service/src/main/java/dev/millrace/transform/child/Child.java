package dev.millrace.transform.child;

import dev.millrace.transform.limit.QueryLimits;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The worker's end of one child process. */
final class Child {
    private final Process process;
    private final ChildFolder folder;
    private final DataOutputStream requests;
    private final DataInputStream replies;
    private volatile boolean killed;

    record Reply(Outcome outcome, String reason, List<List<@Nullable String>> rows) {}

    Child(ChildProgram program, ChildFolder folder, QueryLimits limits) throws IOException {
        this.folder = folder;
        process = program.start(folder, limits);
        requests = new DataOutputStream(process.getOutputStream());
        replies = new DataInputStream(process.getInputStream());
    }

    ChildFolder folder() {
        return folder;
    }

    boolean isAlive() {
        return !killed && process.isAlive();
    }

    void send(List<String> request) throws IOException {
        Wire.write(requests, List.of(request));
        requests.flush();
    }

    Reply receive() throws IOException {
        List<@Nullable String> head = Wire.read(replies).get(0);
        return new Reply(Outcome.valueOf(head.get(0)), String.valueOf(head.get(1)), Wire.read(replies));
    }

    void kill() {
        killed = true;
        process.toHandle().destroyForcibly();
    }

    /** Ends the process if it has not ended itself, and gives its exit status. */
    int end() {
        // A child that has closed its output is about to exit, and a kill would overwrite its status.
        process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
        kill();
        return process.onExit().join().exitValue();
    }

    void discard() {
        kill();
        end();
        folder.delete();
    }

    /** The first line of the child's standard error. */
    String lastWords() {
        try (Stream<String> lines = Files.lines(folder.log(), StandardCharsets.ISO_8859_1)) {
            return lines.filter(line -> line.chars().anyMatch(Character::isLetter))
                    .findFirst()
                    .orElse("it left no message");
        } catch (IOException e) {
            return "its log can't be read";
        }
    }

    /** The memory that the process holds, mapped files aside; 0 where the system does not tell. */
    long memoryInUse() {
        try (Stream<String> lines =
                Files.lines(Path.of("/proc", Long.toString(process.pid()), "status"), StandardCharsets.ISO_8859_1)) {
            return lines.filter(line -> line.startsWith("RssAnon:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .sum();
        } catch (IOException | UncheckedIOException e) {
            return 0;
        }
    }
}
