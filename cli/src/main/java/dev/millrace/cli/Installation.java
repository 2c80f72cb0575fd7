package dev.millrace.cli;

import java.nio.file.Path;

/** Where the {@code millrace} script found the product. */
public record Installation(Path home) {
    public static Installation current() {
        return new Installation(Path.of(System.getProperty("millrace.home", ""))
                .toAbsolutePath()
                .normalize());
    }

    public Path serviceJar(String service) {
        return home.resolve(service).resolve("target/quarkus-app/quarkus-run.jar");
    }

    public Path examples() {
        return home.resolve("examples");
    }

    public Path defaultData() {
        return home.resolve(".millrace");
    }
}
