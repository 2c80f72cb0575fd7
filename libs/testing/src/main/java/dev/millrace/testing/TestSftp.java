package dev.millrace.testing;

import dev.millrace.model.connection.FileConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.Command;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.server.SftpSubsystem;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** Apache MINA's SFTP server on loopback, serving one folder. It has an EC and an RSA host key. */
public final class TestSftp implements AutoCloseable {
    public static final String USER = "partner";
    public static final String PASSWORD = "sftp-password-8Kd";
    public static final KeyPair EC_KEY = newKey("EC", 256);
    public static final KeyPair RSA_KEY = newKey("RSA", 2048);

    private static final Set<Integer> ATTRIBUTE_REQUESTS = Set.of(
            SftpConstants.SSH_FXP_STAT,
            SftpConstants.SSH_FXP_LSTAT,
            SftpConstants.SSH_FXP_FSTAT,
            SftpConstants.SSH_FXP_SETSTAT,
            SftpConstants.SSH_FXP_FSETSTAT);

    private final SshServer server = SshServer.setUpDefaultServer();
    private final Set<Integer> refused = ConcurrentHashMap.newKeySet();
    private final AtomicInteger passwordsSeen = new AtomicInteger();
    private volatile Duration delay = Duration.ZERO;

    /** @param spartan as many partners' servers are: no posix-rename, no stat and no setstat */
    public TestSftp(Path root, boolean spartan) throws IOException {
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(EC_KEY, RSA_KEY));
        server.setPasswordAuthenticator((user, password, session) -> {
            passwordsSeen.incrementAndGet();
            LockSupport.parkNanos(delay.toNanos());
            return USER.equals(user) && PASSWORD.equals(password);
        });
        server.setPublickeyAuthenticator((user, key, session) -> false);
        server.setFileSystemFactory(new VirtualFileSystemFactory(Files.createDirectories(root)));
        server.setSubsystemFactories(List.of(new Refusing()));
        if (spartan) {
            refused.addAll(ATTRIBUTE_REQUESTS);
            refused.add(SftpConstants.SSH_FXP_EXTENDED);
            SftpModuleProperties.OPENSSH_EXTENSIONS.set(server, "");
        }
        server.start();
    }

    public int port() {
        return server.getPort();
    }

    public static String hostKey() {
        return PublicKeyEntry.toString(EC_KEY.getPublic());
    }

    public String definition(String name) {
        return "{kind: Connection, name: %s, type: sftp, host: 127.0.0.1, port: %s, user: %s, password: %s, hostKey: '%s'}"
                .formatted(name, port(), USER, PASSWORD, hostKey());
    }

    public FileConnection connection(String name) {
        return Requests.definition(definition(name), FileConnection.class);
    }

    /** Lets the holder of this key log in. */
    public void authorize(PublicKey allowed) {
        server.setPublickeyAuthenticator((user, key, session) -> KeyUtils.compareKeys(allowed, key));
    }

    /** From now on it is a drop box: no rename, list, read of attributes or delete. */
    public void allowOnlyUploads() {
        refused.addAll(ATTRIBUTE_REQUESTS);
        refused.addAll(List.of(
                SftpConstants.SSH_FXP_EXTENDED,
                SftpConstants.SSH_FXP_RENAME,
                SftpConstants.SSH_FXP_OPENDIR,
                SftpConstants.SSH_FXP_REMOVE));
    }

    /** Each login and each write takes this long from now on. */
    public void slowDown(Duration each) {
        delay = each;
    }

    public int passwordsSeen() {
        return passwordsSeen.get();
    }

    public void hangUpOnEveryone() {
        server.getActiveSessions().forEach(session -> session.close(true));
    }

    @Override
    public void close() throws IOException {
        server.stop(true);
    }

    private static KeyPair newKey(String algorithm, int bits) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private final class Refusing extends SftpSubsystemFactory {
        @Override
        public Command createSubsystem(ChannelSession channel) {
            return new SftpSubsystem(channel, this) {
                @Override
                protected void doProcess(Buffer buffer, int length, int type, int id) throws IOException {
                    if (type == SftpConstants.SSH_FXP_WRITE) {
                        LockSupport.parkNanos(delay.toNanos());
                    }
                    if (refused.contains(type)) {
                        sendStatus(prepareReply(buffer), id, SftpConstants.SSH_FX_PERMISSION_DENIED, "Not allowed");
                    } else {
                        super.doProcess(buffer, length, type, id);
                    }
                }
            };
        }
    }
}
