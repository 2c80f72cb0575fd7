package dev.millrace.formats;

import dev.millrace.store.ObjectStore;
import dev.millrace.store.Relay;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** A zip archive whose bytes depend only on its content and the given time. Closing it leaves its stream open. */
public final class ZipWriter implements Closeable {
    /** Java's stream turns to Zip64 for an entry of this size. */
    static final long ZIP64_BYTES = 0xFFFF_FFFFL;

    private static final int VERSION_OFFSET = 4;
    private static final byte ZIP64_VERSION = 45;

    private final Entries zip;
    private final LocalDateTime time;

    public ZipWriter(OutputStream out, LocalDateTime time) {
        this.time = time;
        zip = new Entries(CloseShieldOutputStream.wrap(out));
        zip.setLevel(Compression.LEVEL);
    }

    public void add(String name, ObjectStore.Content content) throws IOException {
        add(name, false, content);
    }

    /** @param large whether the entry will have {@link #ZIP64_BYTES} or more */
    void add(String name, boolean large, ObjectStore.Content content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(time);
        zip.begin(entry, large);
        Relay.write(content, zip);
        zip.closeEntry();
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private static final class Entries extends ZipOutputStream {
        Entries(OutputStream out) {
            super(out);
            buf = new byte[Compression.BUFFER_BYTES];
        }

        /** Excel takes a Zip64 entry for damage unless its local header asks for version 4.5. Java writes 2.0 there. */
        void begin(ZipEntry entry, boolean large) throws IOException {
            OutputStream target = out;
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            out = written;
            try {
                putNextEntry(entry);
            } finally {
                out = target;
            }
            byte[] header = written.toByteArray();
            if (large) {
                header[VERSION_OFFSET] = ZIP64_VERSION;
            }
            out.write(header);
        }
    }
}
