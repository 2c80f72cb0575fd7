package dev.millrace.extract.file;

import dev.millrace.connectors.FilePattern;
import dev.millrace.model.stage.FileMove;
import dev.millrace.store.ObjectStore.Entry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files that earlier jobs have read and could not move. No job reads them again, whatever it picks. */
final class Unmoved {
    /** By the digest of their paths. */
    private final Map<String, FileMove> files = new LinkedHashMap<>();

    Unmoved(String connection, List<FileMove> remembered) {
        remembered.stream()
                .filter(move -> move.connection().equals(connection))
                .forEach(move -> files.put(FilePattern.digest(move.from()), move));
    }

    boolean contains(Entry file) {
        FileMove move = files.isEmpty() ? null : files.get(FilePattern.digest(file.key()));
        return move != null && FilePattern.isAsRead(file, move);
    }

    /** Those that stay remembered since this job does not see them: its parameters may choose another folder. */
    List<FileMove> outside(List<Entry> matches) {
        Map<String, FileMove> rest = new LinkedHashMap<>(files);
        matches.forEach(file -> rest.remove(FilePattern.digest(file.key())));
        return List.copyOf(rest.values());
    }
}
