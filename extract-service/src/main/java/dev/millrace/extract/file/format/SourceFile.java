package dev.millrace.extract.file.format;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Execution;
import dev.millrace.store.ProgressStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;

/**
 * A file to read, wherever it is.
 *
 * @param fileName whose extension tells its format, and whose folders may give columns
 * @param local the file itself, if it is on this machine
 */
public record SourceFile(Origin origin, String fileName, Opener opener, Optional<Path> local) {
    private static final Pattern PART = Pattern.compile("(part-([mr]-)?\\d{5}|\\d{6}_\\d).*");

    public interface Opener {
        InputStream open() throws IOException;
    }

    interface Use<T> {
        T of(Path file) throws IOException;
    }

    /** In lower case, without the dot; empty if there is none. */
    public static String extensionOf(String fileName) {
        return FilenameUtils.getExtension(fileName).toLowerCase(Locale.ROOT);
    }

    String extension() {
        return extensionOf(fileName);
    }

    /** Whether it is named as Spark and Hive name one task's output, which may have any number of rows. */
    boolean isPart() {
        return PART.matcher(FilenameUtils.getName(fileName)).matches();
    }

    InputStream open() throws IOException {
        return new WatchedStream(
                opener.open(),
                e -> new Failure(
                        CommonError.UNAVAILABLE,
                        "Reading %s broke off (%s); check its source".formatted(origin.name(), e.getMessage()),
                        e),
                (bytes, atEnd) -> {});
    }

    /** For formats that can't be read in one pass. */
    <T> T onDisk(Execution execution, Use<T> use) throws IOException {
        if (local.isPresent()) {
            return use.of(local.get());
        }
        Path copy = Files.createTempFile(execution.scratch(), "source-", "");
        try {
            try (InputStream in = open();
                    OutputStream out =
                            new ProgressStream(Files.newOutputStream(copy), execution, "Reading " + origin.name())) {
                IOUtils.copy(in, out, 128 * 1024);
            }
            return use.of(copy);
        } finally {
            Files.delete(copy);
        }
    }
}
