package dev.millrace.worker;

import dev.millrace.model.job.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** This process's folder for temporary files. Taking it sweeps away those of processes that have died. */
final class Scratch {
    private Scratch() {}

    static Path take(Path root, Stage stage) throws IOException {
        Path shared = Files.createDirectories(root.resolve(stage.label() + "-executions"));
        long self = ProcessHandle.current().pid();
        try (Stream<Path> folders = Files.list(shared)) {
            for (Path folder : folders.toList()) {
                String name = folder.getFileName().toString();
                if (name.matches("\\d{1,18}")
                        && ProcessHandle.of(Long.parseLong(name))
                                .filter(owner -> owner.pid() != self)
                                .isEmpty()) {
                    FileUtils.deleteQuietly(folder.toFile());
                }
            }
        }
        return Files.createDirectories(shared.resolve(Long.toString(self)));
    }
}
