package dev.millrace.cli.stack;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** A process's log. When it is full it becomes {@code NAME.log.1}, and the older ones move up. */
record RotatingLog(Path file) {
    private static final int KEPT = 3;

    /** A file ends with a whole line, unless none has ended a piece of output by twice this size. */
    private static final long BYTES = 10 << 20;

    /** Returns when the output ends. */
    void record(InputStream output) {
        byte[] bytes = new byte[64 * 1024];
        try (output) {
            for (int length = output.read(bytes); length >= 0; length = output.read(bytes)) {
                append(Arrays.copyOf(bytes, length));
            }
        } catch (IOException processIsGone) {
            return;
        }
    }

    /** What a full disk can't take is dropped, or the process would stand still on its output. */
    private void append(byte[] bytes) {
        try {
            Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            if (Files.size(file) >= (bytes[bytes.length - 1] == '\n' ? BYTES : 2 * BYTES)) {
                rotate();
            }
        } catch (IOException dropped) {
            return;
        }
    }

    private void rotate() throws IOException {
        for (int age = KEPT - 1; age >= 0; age--) {
            if (Files.exists(aged(age))) {
                Files.move(aged(age), aged(age + 1), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        Files.createFile(file);
    }

    private Path aged(int age) {
        return age == 0 ? file : file.resolveSibling(file.getFileName() + "." + age);
    }
}
