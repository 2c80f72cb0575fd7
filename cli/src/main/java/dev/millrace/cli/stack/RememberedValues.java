package dev.millrace.cli.stack;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Values that a stack chooses once and finds again at its next start, in a properties file. */
final class RememberedValues {
    private final Path file;
    private final Properties values = new Properties();

    RememberedValues(Path file) throws IOException {
        this.file = file;
        if (Files.exists(file)) {
            values.load(new StringReader(Files.readString(file)));
        }
    }

    /** The remembered value if there is a usable one, else a new one, which is remembered. */
    synchronized String get(String name, Predicate<String> usable, Supplier<String> fresh) {
        String value = values.getProperty(name);
        if (value == null || !usable.test(value)) {
            value = fresh.get();
            values.setProperty(name, value);
            save();
        }
        return value;
    }

    private void save() {
        try {
            StringWriter text = new StringWriter();
            values.store(text, null);
            DataFolder.writePrivate(file, text.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
