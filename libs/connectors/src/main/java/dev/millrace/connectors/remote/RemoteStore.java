package dev.millrace.connectors.remote;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.store.ObjectStore;
import dev.millrace.store.Prefixes;
import dev.millrace.store.StoreError;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A folder on an SFTP or FTP server. It logs in when first used, and again if the server has hung up meanwhile. An
 * FTP session does one thing at a time, so close a stream before the next call. It never asks for or sets a file's attributes,
 * which many partners' servers refuse.
 */
public final class RemoteStore implements ObjectStore {
    private static final int BUFFER_BYTES = 128 * 1024;

    private final String address;
    private final String root;
    private final Session.Login login;
    private final Set<String> knownFolders = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Session session;
    private volatile boolean closed;

    private interface Access<T> {
        T run(Session server) throws IOException;
    }

    /** With no {@code root}, paths start in the folder that the login starts in. */
    public RemoteStore(String address, @Nullable String root, Session.Login login) {
        this.address = address;
        this.root = root == null || root.isEmpty() ? "./" : root.replaceFirst("/*$", "/");
        this.login = login;
    }

    /** Listing a missing folder gives no files and no error, so this is how a mistyped {@code path} shows. */
    public void requireRoot() {
        access("list", "", server -> {
            try {
                server.list(root, child -> {});
                return root;
            } catch (NoSuchFileException e) {
                throw new Failure(
                        CommonError.NOT_FOUND,
                        "The login to %s works, but it has no folder '%s'; correct the connection's 'path', or create the folder"
                                .formatted(address, root),
                        e);
            }
        });
    }

    @Override
    public void write(String key, Content content) {
        String path = pathOf(key);
        access("write", key, server -> {
            makeFolders(server, path);
            OutputStream file = server.create(path);
            try (OutputStream out = new BufferedOutputStream(file, BUFFER_BYTES)) {
                content.writeTo(CloseShieldOutputStream.wrap(out));
            } catch (IOException | RuntimeException e) {
                try {
                    server.delete(path);
                } catch (IOException left) {
                    e.addSuppressed(left);
                }
                throw e;
            }
            return path;
        });
    }

    @Override
    public InputStream read(String key) {
        String path = pathOf(key);
        return access("read", key, server -> {
            try {
                return server.read(path);
            } catch (AccessDeniedException e) {
                throw isListed(key) ? e : new NoSuchFileException(key);
            }
        });
    }

    @Override
    public Optional<Entry> stat(String key) {
        String name = key.substring(key.lastIndexOf('/') + 1);
        return entries(
                        key.substring(0, key.length() - name.length()),
                        child -> !child.folder() && child.name().equals(name))
                .findFirst();
    }

    @Override
    public List<Entry> list(String folder) {
        return entries(folder, child -> !child.folder())
                .sorted(Comparator.comparing(Entry::key))
                .toList();
    }

    @Override
    public Stream<Entry> walk(String folder, String after) {
        return entries(folder, child -> true)
                .filter(entry -> entry.key().compareTo(after) > 0)
                .sorted(Comparator.comparing(Entry::key));
    }

    @Override
    public Set<String> names(String folder, Prefixes wanted, int limit) {
        return children(folder, child -> !child.folder() && wanted.match(child.name()), limit).stream()
                .map(Session.Child::name)
                .collect(toSet());
    }

    /** Where the server can't rename over a file, the name is free for a moment between the old file and the new one. */
    @Override
    public void move(String from, String to) {
        String source = pathOf(from);
        String target = pathOf(to);
        access("rename a file to", to, server -> {
            if (Session.succeeds(() -> server.rename(source, target))) {
                return target;
            }

            if (isListed(to)) {
                swap(server, source, target);
            } else {
                makeFolders(server, target);
                server.rename(source, target);
            }
            return target;
        });
    }

    @Override
    public void delete(String key) {
        String path = pathOf(key);
        access("delete", key, server -> {
            try {
                server.delete(path);
            } catch (FileSystemException e) {
                if (!(e instanceof NoSuchFileException) && isListed(key)) {
                    throw e;
                }
            }
            return path;
        });
    }

    @Override
    public void close() {
        closed = true;
        hangUp();
    }

    /** The old file is set aside rather than deleted, so that it can be put back. */
    private static void swap(Session server, String source, String target) throws IOException {
        String aside = source + ".old";
        server.rename(target, aside);
        try {
            server.rename(source, target);
        } catch (FileSystemException e) {
            server.rename(aside, target);
            throw e;
        }
        server.delete(aside);
    }

    /** A refusal may only mean that the folder exists. If not, the next command fails. */
    private void makeFolders(Session server, String file) throws IOException {
        if (!knownFolders.add(file.substring(0, file.lastIndexOf('/')))) {
            return;
        }
        for (int slash = file.indexOf('/', 2); slash >= 0; slash = file.indexOf('/', slash + 1)) {
            String folder = file.substring(0, slash);
            Session.succeeds(() -> server.makeFolder(folder));
        }
    }

    private boolean isListed(String key) {
        return stat(key).isPresent();
    }

    /** It goes into the folders that are wanted. */
    private Stream<Entry> entries(String folder, Predicate<Session.Child> wanted) {
        String prefix = folder.isEmpty() || folder.endsWith("/") ? folder : folder + "/";
        return children(folder, wanted, Integer.MAX_VALUE).stream()
                .flatMap(child -> child.folder()
                        ? entries(prefix + child.name(), wanted)
                        : Stream.of(new Entry(
                                prefix + child.name(),
                                child.bytes(),
                                access("list", folder, server -> server.modified(pathOf(folder), child)))));
    }

    private List<Session.Child> children(String folder, Predicate<Session.Child> wanted, int limit) {
        String path = pathOf(folder);
        return access("list", folder, server -> {
            List<Session.Child> found = new ArrayList<>();
            try {
                server.list(path, child -> {
                    if (found.size() < limit
                            && wanted.test(child)
                            && !child.name().matches("\\.{0,2}|.*/.*")) {
                        found.add(child);
                    }
                });
            } catch (NoSuchFileException e) {
                return List.of();
            }
            knownFolders.add(path.replaceFirst("/$", ""));
            return found;
        });
    }

    private String pathOf(String key) {
        return root + RelativePath.require(key);
    }

    private <T> T access(String verb, String key, Access<T> access) {
        String place = "Could not %s '%s' on %s: ".formatted(verb, key, address);
        try {
            return access.run(session());
        } catch (NoSuchFileException e) {
            throw new Failure(
                    CommonError.NOT_FOUND, place + "there is no such file or folder, or the user may not make it", e);
        } catch (AccessDeniedException e) {
            throw new Failure(
                    StoreError.ACCESS_DENIED,
                    place + "the server refused (%s); check the path and the user's rights".formatted(e.getReason()),
                    e);
        } catch (IOException e) {
            hangUp();
            throw new Failure(
                    CommonError.UNAVAILABLE,
                    place + reasonOf(e) + "; check that the server is up, can be reached and has room",
                    e);
        }
    }

    static String reasonOf(Exception e) {
        Throwable cause = e;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return cause instanceof UnknownHostException || cause instanceof UnresolvedAddressException
                ? "the host's name is unknown"
                : requireNonNullElse(cause.getMessage(), "the connection was closed");
    }

    private synchronized Session session() throws IOException {
        if (closed) {
            throw new Failure(CommonError.STOPPED, "The transfer was stopped");
        }
        Session current = session;
        if (current == null || !current.isAlive()) {
            hangUp();
            current = login.open();
            session = current;
        }
        return current;
    }

    private void hangUp() {
        Session current = session;
        session = null;
        if (current != null) {
            current.close();
        }
    }
}
