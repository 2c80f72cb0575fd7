package dev.millrace.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.CliError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** What a request sends. */
public record Body(String mediaType, long length, Content content) {
    @FunctionalInterface
    public interface Content {
        InputStream open() throws IOException;
    }

    public static Body json(Object value) {
        return text("application/json", Json.PUBLIC.write(value));
    }

    public static Body yaml(String text) {
        return text("application/yaml", text);
    }

    public static Body text(String mediaType, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new Body(mediaType, bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    /** A pipe has no length, and is sent in chunks. */
    public static Body file(String mediaType, Path file) throws IOException {
        if (Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
            throw new Failure(CliError.BAD_ARGUMENT, file + " is a folder. Name one file in it.");
        }
        return new Body(mediaType, Files.isRegularFile(file) ? Files.size(file) : -1, () -> Files.newInputStream(file));
    }
}
