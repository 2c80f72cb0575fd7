package dev.millrace.store;

import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Bytes under keys such as {@code a/b.csv}. Every method reports trouble as a {@link Failure}; a missing object has
 * the code {@code NOT_FOUND}.
 */
public interface ObjectStore extends AutoCloseable {
    /** Makes an object's bytes. It may close the stream, but need not. */
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    record Entry(String key, long bytes, Instant modified) {
        public String name() {
            return key.substring(key.lastIndexOf('/') + 1);
        }
    }

    /**
     * Writes straight to the key, durably. A reader may see part of it meanwhile, so the key should be a new one.
     * If the content throws, nothing is left.
     */
    void write(String key, Content content);

    InputStream read(String key);

    Optional<Entry> stat(String key);

    /** The objects directly in a folder ("" is the root), dot files too, in key order; none if there is no such folder. */
    List<Entry> list(String folder);

    /** The same for all the objects below a folder. */
    default List<Entry> walk(String folder) {
        return walk(folder, "").sorted(Comparator.comparing(Entry::key)).toList();
    }

    /**
     * The objects below a folder whose keys come after {@code after}, in the store's order of keys. A folder or a bucket
     * is read only as far as the stream is. There is nothing to close.
     */
    Stream<Entry> walk(String folder, String after);

    /**
     * Up to {@code limit} names of objects directly in a folder. The others take no memory and no request of their own,
     * so this is the way to look into a folder of any size.
     */
    Set<String> names(String folder, Prefixes wanted, int limit);

    default Set<String> names(String folder, Prefixes wanted) {
        return names(folder, wanted, Integer.MAX_VALUE);
    }

    /** Readers of {@code to} see the whole old object or the whole new one. */
    void move(String from, String to);

    /** A missing object is no error. */
    void delete(String key);

    /** Deletes the object, and whatever else a {@link #write} of it that never ended has left. */
    default void discard(String key) {
        delete(key);
    }

    /** Writes so that readers see the whole old object or the whole new one. */
    default void replace(String key, Content content) {
        String staged = key.substring(0, key.lastIndexOf('/') + 1) + ".millrace-" + UUID.randomUUID() + ".part";
        try {
            write(staged, content);
            try {
                move(staged, key);
            } catch (Failure e) {
                delete(staged);
                throw e;
            }
        } catch (Failure e) {
            // The caller has never heard of the staged name.
            throw e.getMessage().contains(staged)
                    ? new Failure(e.code(), e.getMessage().replace(staged, key), e)
                    : e;
        }
    }

    default void deleteFolder(String folder) {
        walk(folder).forEach(entry -> delete(entry.key()));
    }

    /** The object's own file, where the store is a folder on this machine. */
    default Optional<Path> localFile(String key) {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
