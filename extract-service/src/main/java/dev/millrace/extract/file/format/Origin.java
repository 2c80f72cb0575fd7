package dev.millrace.extract.file.format;

import dev.millrace.model.failure.Failure;
import java.io.EOFException;

/** A file as messages name it. {@code unit} is what its records are counted in. */
public record Origin(String name, String unit) {
    public static Origin of(String name) {
        return new Origin(name, "line");
    }

    public Failure failure(FileError error, String problem) {
        return new Failure(error, "%s: %s".formatted(name, problem));
    }

    Failure failure(FileError error, long record, String problem) {
        return new Failure(error, "%s, %s %s: %s".formatted(name, unit, record, problem));
    }

    Failure damaged(String kind, Exception cause) {
        String reason = cause instanceof EOFException
                ? "it ends too early"
                : String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        return new Failure(
                FileError.DAMAGED_FILE,
                "%s can't be read as %s (%s); check that it was copied whole, has no password, and is what its extension says"
                        .formatted(name, kind, reason),
                cause);
    }
}
