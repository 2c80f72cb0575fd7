package dev.millrace.worker;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.job.Stage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;

/** Folders for temporary files. Each is named after the process that owns it: its id, alone or before a hyphen. */
public final class Scratch {
    private Scratch() {}

    /** This process's folder for a stage's executions, empty. */
    static Path take(Path root, Stage stage) throws IOException {
        Path shared = root.resolve(stage.label() + "-executions");
        String own = Long.toString(ProcessHandle.current().pid());
        sweep(shared, own::equals);
        return Files.createDirectories(shared.resolve(own));
    }

    /**
     * Deletes the folders of processes that have died.
     *
     * @param callers the names that the caller is about to use. Those go too, since in a container a restarted worker
     *     has the process id of the last one
     */
    public static void sweep(Path shared, Predicate<String> callers) {
        for (File folder : requireNonNullElse(shared.toFile().listFiles(), new File[0])) {
            String owner = folder.getName().split("-", 2)[0];
            if (callers.test(folder.getName())
                    || (owner.matches("\\d{1,18}")
                            && ProcessHandle.of(Long.parseLong(owner)).isEmpty())) {
                FileUtils.deleteQuietly(folder);
            }
        }
    }
}
