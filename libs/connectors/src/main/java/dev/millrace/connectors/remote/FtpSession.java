package dev.millrace.connectors.remote;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPReply;

/** One transfer at a time. A transfer counts only once the server has confirmed it, since a broken one ends like a whole one. */
final class FtpSession implements Session {
    private static final Duration CHECK_AFTER = Duration.ofSeconds(1);

    /** Only these words in a 226 tell a folder that vsftpd may enter, but not read, from an empty one. */
    private static final String VSFTPD_UNREADABLE = "failed to open directory";

    /** A folder's mode with no right to read. Servers that know no modes show only dashes. */
    private static final Pattern CLOSED = Pattern.compile("d(?!-{9})-..-..-..");

    private final FTPClient ftp;
    private final FtpListing listing;
    private final Sockets sockets;
    private final String home;
    private long lastUsed = System.nanoTime();
    private volatile boolean closed;

    FtpSession(FTPClient ftp, Sockets sockets, String home) {
        this.ftp = ftp;
        listing = new FtpListing(ftp, (FtpListing.DataCommands) ftp);
        this.sockets = sockets;
        this.home = home.replaceFirst("/*$", "/");
    }

    /** Servers hang up on idle clients, which shows only when a command is sent. */
    @Override
    public boolean isAlive() {
        try {
            boolean idle = System.nanoTime() - lastUsed > CHECK_AFTER.toNanos();
            lastUsed = System.nanoTime();
            return !closed && (!idle || ftp.sendNoOp());
        } catch (IOException e) {
            return false;
        }
    }

    /** It changes to the folder first, because servers read the argument of LIST as options and wildcards. */
    @Override
    public void list(String folder, Consumer<Child> each) throws IOException {
        if (!ftp.changeWorkingDirectory(absolute(folder))) {
            FileSystemException refusal = refusal();
            throw refusal instanceof AccessDeniedException && isMissing(folder)
                    ? new NoSuchFileException(folder)
                    : refusal;
        }
        Set<String> dotFiles = new HashSet<>();
        Consumer<FTPFile> once = file -> {
            if (!file.getName().startsWith(".") || dotFiles.add(file.getName())) {
                child(file).ifPresent(each);
            }
        };
        long visible = listing.read(ftp.hasFeature("MLST") ? "MLSD" : "LIST", null, once);
        confirm(FTPReply.isPositiveCompletion(ftp.getReplyCode()));
        if (ftp.getReplyString().contains(VSFTPD_UNREADABLE)) {
            throw new AccessDeniedException(null, null, ftp.getReplyString().strip());
        }
        if (visible == 0 && isClosed(folder)) {
            throw new AccessDeniedException(null, null, "its listing shows no right to read the folder");
        }
        // Only LIST -a shows dot files on some servers, and others refuse it.
        listing.read("LIST", "-a", file -> {
            if (file.getName().startsWith(".")) {
                once.accept(file);
            }
        });
    }

    @Override
    public Instant modified(String folder, Child file) throws IOException {
        return ftp.hasFeature("MLST") || file.name().startsWith(".")
                ? file.modified()
                : requireNonNullElse(ftp.mdtmInstant(absolute(folder + "/" + file.name())), file.modified());
    }

    private static Optional<Child> child(FTPFile file) {
        return file.isFile() || (file.isDirectory() && !file.getRawListing().matches("(?is)(.*;)?type=[cp]dir;.*"))
                ? Optional.of(new Child(
                        file.getName(),
                        file.isDirectory(),
                        file.getSize(),
                        requireNonNullElse(file.getTimestampInstant(), Instant.EPOCH)))
                : Optional.empty();
    }

    @Override
    public InputStream read(String path) throws IOException {
        InputStream data = ftp.retrieveFileStream(absolute(path));
        if (data == null) {
            throw refusal();
        }
        return new ProxyInputStream(data) {
            private boolean ended;

            @Override
            protected void afterRead(int count) throws IOException {
                if (count < 0 && !ended) {
                    ended = true;
                    data.close();
                    in = InputStream.nullInputStream();
                    confirm(ftp.completePendingCommand());
                }
            }

            /** Servers differ in how they answer a transfer that is given up, so the session goes with it. */
            @Override
            public void close() {
                if (!ended) {
                    FtpSession.this.close();
                }
            }
        };
    }

    @Override
    public OutputStream create(String path) throws IOException {
        OutputStream data = ftp.storeFileStream(absolute(path));
        if (data == null) {
            throw refusal();
        }
        return new ProxyOutputStream(data) {
            /** A socket has no time limit for writing, so a server that stops reading would hold the job for good. */
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                CompletableFuture<Boolean> written = new CompletableFuture<Boolean>()
                        .completeOnTimeout(false, FtpLogin.SILENCE_LIMIT.toSeconds(), TimeUnit.SECONDS);
                CompletableFuture<Void> unused = written.thenAccept(inTime -> {
                    if (!inTime) {
                        sockets.closeAll();
                    }
                });
                try {
                    data.write(bytes, offset, length);
                } catch (IOException e) {
                    // The server's reply says why it stopped reading. After that, the session is out of step.
                    try (Session given = FtpSession.this) {
                        confirm(ftp.completePendingCommand());
                    }
                    throw e;
                } finally {
                    written.complete(true);
                }
            }

            @Override
            public void close() throws IOException {
                if (ftp instanceof TlsFtpClient tls) {
                    tls.endUpload();
                }
                data.close();
                confirm(ftp.completePendingCommand());
            }
        };
    }

    @Override
    public void rename(String from, String to) throws IOException {
        confirm(ftp.rename(absolute(from), absolute(to)));
    }

    @Override
    public void delete(String path) throws IOException {
        confirm(ftp.deleteFile(absolute(path)));
    }

    @Override
    public void makeFolder(String path) throws IOException {
        confirm(ftp.makeDirectory(absolute(path)));
    }

    @Override
    public void close() {
        closed = true;
        sockets.closeAll();
    }

    /** A folder that is forbidden gets the same 550 as one that is not there, so only its parent can tell. */
    private boolean isMissing(String folder) throws IOException {
        String path = absolute(folder).replaceFirst("/$", "");
        if (path.isEmpty()) {
            return false;
        }
        int name = path.lastIndexOf('/') + 1;
        AtomicBoolean found = new AtomicBoolean();
        try {
            list(
                    path.substring(0, name),
                    child -> found.compareAndSet(
                            false, child.folder() && child.name().equals(path.substring(name))));
            return !found.get();
        } catch (NoSuchFileException e) {
            return true;
        }
    }

    /** Some servers list a folder that they can't read as an empty one. It stays the working folder. */
    private boolean isClosed(String folder) throws IOException {
        String name = FilenameUtils.getName(absolute(folder).replaceFirst("/$", ""));
        if (name.isEmpty() || !ftp.changeToParentDirectory()) {
            return false;
        }
        AtomicBoolean unreadable = new AtomicBoolean();
        listing.read(
                "LIST",
                null,
                file -> unreadable.compareAndSet(
                        false,
                        file.getName().equals(name)
                                && CLOSED.matcher(file.getRawListing()).lookingAt()));
        confirm(ftp.changeWorkingDirectory(absolute(folder)));
        return unreadable.get();
    }

    private String absolute(String path) {
        return (path.startsWith("/") ? path : home + path.replaceFirst("^\\./", "")).replaceAll("/{2,}", "/");
    }

    private void confirm(boolean done) throws IOException {
        if (!done) {
            throw refusal();
        }
    }

    /** A full disk has a permanent code, but passes like an outage. */
    private FileSystemException refusal() {
        String reply = ftp.getReplyString().strip();
        return FTPReply.isNegativePermanent(ftp.getReplyCode())
                        && ftp.getReplyCode() != FTPReply.STORAGE_ALLOCATION_EXCEEDED
                ? new AccessDeniedException(null, null, reply)
                : new FileSystemException(null, null, "the server answered '%s'".formatted(reply));
    }
}
