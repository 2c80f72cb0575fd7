package dev.millrace.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** A folder as an object store. No key or symbolic link leads out of it. */
public final class FolderStore implements ObjectStore {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int MAX_NAME_BYTES = 255;

    private final Path root;
    private final boolean durable;

    private interface Access<T> {
        T run(Path file) throws IOException;
    }

    public FolderStore(Path root) {
        this(root, true);
    }

    private FolderStore(Path root, boolean durable) {
        this.root = root.toAbsolutePath().normalize();
        this.durable = durable;
    }

    /** For what need not outlive the process: {@link #write} does not wait for the disk. */
    public static FolderStore scratch(Path root) {
        return new FolderStore(root, false);
    }

    @Override
    public void write(String key, Content content) {
        access("write", key, file -> {
            Path existing = makeFolders(file);
            boolean written = false;
            try (FileOutputStream stream =
                    new FileOutputStream(Files.write(file, new byte[0]).toFile())) {
                DurableFile flushed = new DurableFile(stream);
                OutputStream out = new BufferedOutputStream(
                        CloseShieldOutputStream.wrap(durable ? flushed : stream), BUFFER_BYTES);
                content.writeTo(out);
                out.close();
                if (durable) {
                    flushed.sync();
                    syncFolders(file, existing);
                }
                written = true;
            } finally {
                if (!written && Files.isRegularFile(file)) {
                    Files.delete(file);
                }
            }
            return file;
        });
    }

    @Override
    public InputStream read(String key) {
        return access("read", key, file -> {
            if (!Files.isRegularFile(file)) {
                throw new NoSuchFileException(key);
            }
            return Files.newInputStream(file);
        });
    }

    @Override
    public Optional<Entry> stat(String key) {
        return access("read", key, this::entry);
    }

    @Override
    public List<Entry> list(String folder) {
        return entries(folder, "", false).toList();
    }

    @Override
    public Stream<Entry> walk(String folder, String after) {
        return entries(folder, after, true);
    }

    @Override
    public Set<String> names(String folder, Prefixes wanted, int limit) {
        return access(
                "list",
                folder,
                directory -> withChildren(
                        directory,
                        children -> children.filter(child ->
                                        wanted.match(child.getFileName().toString()) && Files.isRegularFile(child))
                                .map(child -> child.getFileName().toString())
                                .limit(limit)
                                .collect(toSet())));
    }

    @Override
    public void move(String from, String to) {
        access("move", from, source -> {
            Path target = resolve(to);
            Path existing = makeFolders(target);
            Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
            syncFolders(target, existing);
            return target;
        });
    }

    @Override
    public void delete(String key) {
        access("delete", key, file -> Files.isRegularFile(file) && Files.deleteIfExists(file));
    }

    @Override
    public void deleteFolder(String folder) {
        access(
                "delete",
                folder,
                directory -> Files.isDirectory(directory) ? PathUtils.deleteDirectory(directory) : directory);
    }

    @Override
    public Optional<Path> localFile(String key) {
        return access("read", key, file -> Optional.of(file).filter(Files::isRegularFile));
    }

    private Stream<Entry> entries(String folder, String after, boolean deep) {
        Deque<String> ahead = new ArrayDeque<>(keysIn(folder, after));
        return Stream.generate(() -> next(ahead, after, deep))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    /** A folder is opened when its turn comes. */
    private Optional<Entry> next(Deque<String> ahead, String after, boolean deep) {
        while (!ahead.isEmpty()) {
            String key = ahead.removeFirst();
            if (!key.endsWith("/")) {
                Optional<Entry> file = reporting("list", key, () -> entry(root.resolve(key)));
                if (file.isPresent()) {
                    return file;
                }
            } else if (deep) {
                new ArrayDeque<>(keysIn(key, after)).descendingIterator().forEachRemaining(ahead::addFirst);
            }
        }
        return Optional.empty();
    }

    /** What in a folder comes after a key, or leads to it. A folder's key ends with a slash, so it sorts as its files do. */
    private List<String> keysIn(String folder, String after) {
        return access(
                "list",
                folder,
                directory -> withChildren(
                        directory,
                        children -> children.map(child ->
                                        keyOf(child) + (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS) ? "/" : ""))
                                .filter(key -> key.compareTo(after) > 0 || (key.endsWith("/") && after.startsWith(key)))
                                .sorted()
                                .toList()));
    }

    private static <T> T withChildren(Path directory, Function<Stream<Path>, T> use) throws IOException {
        if (attributes(directory).filter(BasicFileAttributes::isDirectory).isEmpty()) {
            return use.apply(Stream.empty());
        }
        try (Stream<Path> children = Files.list(directory)) {
            return use.apply(children);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private String keyOf(Path file) {
        return root.relativize(file).toString().replace(File.separatorChar, '/');
    }

    private Optional<Entry> entry(Path file) throws IOException {
        return attributes(file)
                .filter(BasicFileAttributes::isRegularFile)
                .map(found -> new Entry(
                        keyOf(file), found.size(), found.lastModifiedTime().toInstant()));
    }

    /** Nothing if there is no such file. {@link Files#isRegularFile} would say that of one that can't be looked at, too. */
    private static Optional<BasicFileAttributes> attributes(Path file) throws IOException {
        try {
            return Optional.of(Files.readAttributes(file, BasicFileAttributes.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (FileSystemException e) {
            // The path may lead through a file, or through a link that leads nowhere.
            if (e instanceof AccessDeniedException || Files.isDirectory(nearestExisting(file))) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private Path resolve(String key) throws IOException {
        if (Arrays.stream(key.split("/")).anyMatch(name -> name.getBytes(UTF_8).length > MAX_NAME_BYTES)) {
            throw new InvalidPathException(
                    key, "a name in the path is over %d bytes; shorten it".formatted(MAX_NAME_BYTES));
        }
        Path file = root.resolve(key).normalize();
        Path existing = nearestExisting(file);
        boolean linkedOut = existing.startsWith(root)
                && !(Files.exists(existing) && existing.toRealPath().startsWith(root.toRealPath()));
        if (!file.startsWith(root) || (linkedOut && Files.exists(existing, LinkOption.NOFOLLOW_LINKS))) {
            throw new Failure(
                    CommonError.INVALID_PATH, "'%s' leads outside its connection; use a path within it".formatted(key));
        }
        return file;
    }

    private static Path nearestExisting(Path path) {
        Path existing = path;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = requireNonNull(existing.getParent());
        }
        return existing;
    }

    /** Gives the deepest of the file's folders that was there before. */
    private static Path makeFolders(Path file) throws IOException {
        Path folder = requireNonNull(file.getParent());
        Path existing = nearestExisting(folder);
        if (!Files.isDirectory(existing) || Files.isDirectory(file)) {
            throw new FileAlreadyExistsException(file.toString());
        }
        if (!existing.equals(folder)) {
            Files.createDirectories(folder);
        }
        return existing;
    }

    /** A new name is durable only once its folder is, and so on up to the first folder that is not new. */
    private static void syncFolders(Path file, Path existing) throws IOException {
        for (Path folder = file.getParent();
                folder != null && folder.startsWith(existing);
                folder = folder.getParent()) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            } catch (AccessDeniedException dropBox) {
                // Only who may list a folder can flush it.
                return;
            }
        }
    }

    private <T> T access(String verb, String key, Access<T> access) {
        return reporting(verb, key, () -> access.run(resolve(key)));
    }

    private static <T> T reporting(String verb, String key, IOSupplier<T> work) {
        String place = "Could not %s '%s'".formatted(verb, key);
        try {
            return work.get();
        } catch (NoSuchFileException e) {
            throw new Failure(CommonError.NOT_FOUND, place + ": there is no such file", e);
        } catch (AccessDeniedException e) {
            throw new Failure(
                    StoreError.ACCESS_DENIED,
                    place + ": permission denied; give Millrace's user access to the folder",
                    e);
        } catch (FileAlreadyExistsException e) {
            throw new Failure(
                    CommonError.CONFLICT, place + ": a file and a folder would share a name; choose another path", e);
        } catch (InvalidPathException e) {
            throw new Failure(CommonError.INVALID_PATH, place + ": " + e.getReason(), e);
        } catch (IOException e) {
            throw new Failure(CommonError.STORE_UNAVAILABLE, place + ": " + e.getMessage(), e);
        }
    }
}
