package dev.millrace.extract.file.format;

import dev.millrace.model.failure.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** A zip file within the limit of unpacked size. Each entry is held to the size and the checksum that it declares. */
final class ZipArchive implements Closeable {
    private final Origin origin;
    private final String kind;
    private final ZipFile zip;

    private ZipArchive(Origin origin, String kind, ZipFile zip) {
        this.origin = origin;
        this.kind = kind;
        this.zip = zip;
    }

    /** @param kind what messages call the file */
    static ZipArchive open(Origin origin, Path file, String kind) throws IOException {
        ZipArchive archive;
        try {
            archive =
                    new ZipArchive(origin, kind, ZipFile.builder().setPath(file).get());
        } catch (IOException e) {
            throw origin.damaged(kind, e.getCause() instanceof IOException reason ? reason : e);
        }
        try {
            Limits.checkUnpacked(
                    (long) archive.entries().stream()
                            .mapToDouble(ZipArchiveEntry::getSize)
                            .sum(),
                    Files.size(file),
                    origin);
            return archive;
        } catch (Failure e) {
            archive.close();
            throw e;
        }
    }

    /** The files, in name order. */
    List<ZipArchiveEntry> entries() {
        return Collections.list(zip.getEntries()).stream()
                .filter(entry -> !entry.isDirectory())
                .sorted(Comparator.comparing(ZipArchiveEntry::getName))
                .toList();
    }

    InputStream read(ZipArchiveEntry entry) {
        try {
            CRC32 checksum = new CRC32();
            return new WatchedStream(
                    new CheckedInputStream(zip.getInputStream(entry), checksum),
                    e -> origin.damaged(kind, e),
                    (bytes, atEnd) -> {
                        if (bytes > entry.getSize() || (atEnd && checksum.getValue() != entry.getCrc())) {
                            throw new ZipException(entry.getName() + " does not match its size or checksum");
                        }
                    });
        } catch (IOException e) {
            throw origin.damaged(kind, e);
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
