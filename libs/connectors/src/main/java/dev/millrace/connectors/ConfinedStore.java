package dev.millrace.connectors;

import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.Prefixes;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One folder of a store. Every path is checked here, so no connector has to. */
final class ConfinedStore implements ObjectStore {
    private final ObjectStore store;
    private final String root;
    private final boolean owned;

    private ConfinedStore(ObjectStore store, String root, boolean owned) {
        this.store = store;
        this.root = RelativePath.require(root);
        this.owned = owned;
    }

    static ObjectStore owning(ObjectStore store) {
        return new ConfinedStore(store, "", true);
    }

    /** Closing the result leaves the store open. */
    static ObjectStore borrowing(ObjectStore store, String folder) {
        return new ConfinedStore(store, folder, false);
    }

    @Override
    public void write(String path, Content content) {
        store.write(file(path), content);
    }

    @Override
    public void replace(String path, Content content) {
        store.replace(file(path), content);
    }

    @Override
    public InputStream read(String path) {
        return store.read(file(path));
    }

    @Override
    public Optional<Entry> stat(String path) {
        return store.stat(file(path)).map(this::relative);
    }

    @Override
    public List<Entry> list(String folder) {
        return store.list(key(folder)).stream().map(this::relative).toList();
    }

    @Override
    public Stream<Entry> walk(String folder, String after) {
        return store.walk(key(folder), root.isEmpty() || after.isEmpty() ? after : root + "/" + after)
                .map(this::relative);
    }

    @Override
    public Set<String> names(String folder, Prefixes wanted, int limit) {
        return store.names(key(folder), wanted, limit);
    }

    @Override
    public void discard(String path) {
        store.discard(file(path));
    }

    @Override
    public void move(String from, String to) {
        store.move(file(from), file(to));
    }

    @Override
    public void delete(String path) {
        store.delete(file(path));
    }

    @Override
    public Optional<Path> localFile(String path) {
        return store.localFile(file(path));
    }

    @Override
    public void close() {
        if (owned) {
            store.close();
        }
    }

    private String key(String path) {
        return RelativePath.join(root, RelativePath.require(path));
    }

    private String file(String path) {
        String key = key(path);
        if (key.equals(root)) {
            throw new Failure(CommonError.INVALID_PATH, "'%s' names no file; add a file name".formatted(path));
        }
        return key;
    }

    private Entry relative(Entry entry) {
        return root.isEmpty()
                ? entry
                : new Entry(entry.key().substring(root.length() + 1), entry.bytes(), entry.modified());
    }
}
