package dev.millrace.connectors.remote;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHPosixRenameExtension;
import org.apache.sshd.sftp.client.impl.AbstractSftpClient;
import org.apache.sshd.sftp.client.impl.SftpInputStreamAsync;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;

final class SftpSession implements Session {
    /** What every server must take in one request. */
    private static final int READ_BYTES = 32 * 1024;

    private final SshClient client;
    private final SftpClient sftp;

    SftpSession(SshClient client, SftpClient sftp) {
        this.client = client;
        this.sftp = sftp;
    }

    @Override
    public boolean isAlive() {
        return sftp.isOpen() && sftp.getSession().isOpen();
    }

    @Override
    public void list(String folder, Consumer<Child> each) throws IOException {
        tell(folder, () -> {
            try (SftpClient.CloseableHandle handle = sftp.openDir(folder)) {
                for (SftpClient.DirEntry entry : sftp.listDir(handle)) {
                    if (entry.getAttributes().isRegularFile()
                            || entry.getAttributes().isDirectory()) {
                        each.accept(child(entry));
                    }
                }
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        });
    }

    /** The library's own {@code read} starts with a stat. */
    @Override
    public InputStream read(String path) throws IOException {
        return ask(
                path,
                () -> new SftpInputStreamAsync(
                        (AbstractSftpClient) sftp, READ_BYTES, 0, 0, path, sftp.open(path, SftpClient.OpenMode.Read)));
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return ask(path, () -> sftp.write(path));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        OpenSSHPosixRenameExtension replacing = sftp.getExtension(OpenSSHPosixRenameExtension.class);
        // Some servers announce the extension and then refuse it.
        if (!replacing.isSupported() || !Session.succeeds(() -> tell(from, () -> replacing.posixRename(from, to)))) {
            tell(from, () -> sftp.rename(from, to));
        }
    }

    @Override
    public void delete(String path) throws IOException {
        tell(path, () -> sftp.remove(path));
    }

    @Override
    public void makeFolder(String path) throws IOException {
        tell(path, () -> sftp.mkdir(path));
    }

    @Override
    public void close() {
        client.stop();
    }

    private static Child child(SftpClient.DirEntry entry) {
        SftpClient.Attributes attributes = entry.getAttributes();
        FileTime modified = attributes.getModifyTime();
        return new Child(
                entry.getFilename(),
                attributes.isDirectory(),
                attributes.getSize(),
                modified == null ? Instant.EPOCH : modified.toInstant());
    }

    private static void tell(String path, IORunnable command) throws IOException {
        ask(path, () -> {
            command.run();
            return path;
        });
    }

    private static <T> T ask(String path, IOSupplier<T> request) throws IOException {
        try {
            return request.get();
        } catch (SftpException e) {
            throw switch (e.getStatus()) {
                case SftpConstants.SSH_FX_NO_SUCH_FILE, SftpConstants.SSH_FX_NO_SUCH_PATH ->
                    new NoSuchFileException(path);
                case SftpConstants.SSH_FX_PERMISSION_DENIED, SftpConstants.SSH_FX_OP_UNSUPPORTED ->
                    new AccessDeniedException(path, null, e.getMessage());
                default -> new FileSystemException(null, null, "the server answered '%s'".formatted(e.getMessage()));
            };
        }
    }
}
