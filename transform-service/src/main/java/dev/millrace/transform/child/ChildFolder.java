package dev.millrace.transform.child;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folder of one child process. A query reaches {@link #inputs} and {@link #work} at most. */
public record ChildFolder(Path home) {
    /** The folder of the child that calls this. */
    public static ChildFolder own() {
        return new ChildFolder(Path.of("").toAbsolutePath());
    }

    public Path inputs() {
        return home.resolve("inputs");
    }

    /** Results and spilled data, which count against the disk limit. */
    public Path work() {
        return home.resolve("work");
    }

    Path log() {
        return home.resolve("stderr.log");
    }

    long bytesWritten() {
        return size(work().toFile());
    }

    void empty() throws IOException {
        for (Path folder : List.of(inputs(), work())) {
            delete(folder.toFile());
            Files.createDirectory(folder);
        }
    }

    void delete() {
        delete(home.toFile());
    }

    // File, unlike Files.walk, takes no offence at a spill file that vanishes meanwhile.
    private static long size(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(ChildFolder::size).sum();
    }

    private static void delete(File file) {
        File[] children = file.listFiles();
        if (children != null) {
            Stream.of(children).forEach(ChildFolder::delete);
        }
        file.delete();
    }
}
