package dev.millrace.cli.stack;

import dev.millrace.cli.CliError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;

/** The folder that holds everything of one local stack. */
public record DataFolder(Path root) {
    public DataFolder {
        root = root.toAbsolutePath().normalize();
    }

    public String readAdminToken() throws IOException {
        return Files.readString(adminToken()).strip();
    }

    public Path adminToken() {
        return root.resolve("admin-token");
    }

    public Path log(String process) {
        return root.resolve("logs").resolve(process + ".log");
    }

    public Path pid(String process) {
        return run().resolve(process + ".pid");
    }

    public Path store() {
        return root.resolve("store");
    }

    /** Empty unless a stack is ready in this folder, or was when it was killed. */
    public Optional<Endpoints> endpoints() throws IOException {
        return Files.exists(endpointsFile())
                ? Optional.of(Json.PUBLIC.read(Files.readString(endpointsFile()), Endpoints.class))
                : Optional.empty();
    }

    Path endpointsFile() {
        return run().resolve("endpoints.json");
    }

    Path run() {
        return root.resolve("run");
    }

    /** Makes the folder ready and keeps other stacks out of it until the result is closed or this process ends. */
    Closeable claim() throws IOException {
        for (Path folder : List.of(run(), store(), root.resolve("logs"), root.resolve("scratch"))) {
            createPrivateFolder(folder);
        }
        FileChannel lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new Failure(
                    CliError.FOLDER_IN_USE,
                    "The data folder %s is in use by another stack. Stop that one, or choose another folder with --data."
                            .formatted(root));
        }
        Files.deleteIfExists(endpointsFile());
        return () -> {
            try (lock) {
                Files.deleteIfExists(endpointsFile());
            }
        };
    }

    static void createPrivateFolder(Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }

    /** Replaces the file whole and durably. Only its owner can read it. */
    static void writePrivate(Path file, String content) throws IOException {
        Path draft = Files.createTempFile(file.getParent(), ".draft", "");
        try {
            Files.writeString(draft, content, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
