package dev.millrace.cli;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where the {@code millrace} script found the product. */
public record Installation(Path home) {
    public static Installation current() {
        return new Installation(Path.of(System.getProperty("millrace.home", ""))
                .toAbsolutePath()
                .normalize());
    }

    public Path serviceJar(String service) {
        Path released = home.resolve("services").resolve(service);
        Path folder =
                Files.isDirectory(released) ? released : home.resolve(service).resolve("target/quarkus-app");
        return folder.resolve("quarkus-run.jar");
    }

    public Path examples() {
        return home.resolve("examples");
    }

    public Path defaultData() {
        return home.resolve(".millrace");
    }
}
