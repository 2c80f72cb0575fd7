package dev.millrace.connectors.remote;

import static java.util.stream.Collectors.toSet;

import dev.millrace.connectors.HostKey;
import dev.millrace.connectors.SftpConnection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.secret.Secret;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.signature.Signature;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.client.SftpClientFactory;

/** Opens an SFTP session. No credential is sent before the server has proved that it holds the pinned key. */
public final class SftpLogin {
    private static final Duration LOGIN_LIMIT = Duration.ofSeconds(30);
    private static final Duration SILENCE_LIMIT = Duration.ofMinutes(2);

    private final SftpConnection connection;
    private final Optional<HostKey> pinned;
    private final List<PublicKey> otherKeys = new CopyOnWriteArrayList<>();

    public SftpLogin(SftpConnection connection) {
        this.connection = connection;
        pinned = HostKey.parse(connection.hostKey());
    }

    /** A server has a key of each of several types, and a fingerprint doesn't say which is meant, so each is asked for in turn. */
    public Session open() throws IOException {
        List<KeyPair> identities = identities();
        while (true) {
            int refused = otherKeys.size();
            SshClient client = newClient();
            try {
                return logIn(client, identities);
            } catch (IOException | RuntimeException e) {
                client.stop();
                if (otherKeys.size() == refused) {
                    refuseIfFinal(e);
                    throw e;
                }
                if (pinned.filter(key -> key.type() == null).isEmpty()
                        || typesOffered().size() < otherKeys.size()) {
                    throw new HostKeyMismatch(
                            connection,
                            PublicKeyEntry.toString(otherKeys.get(0)),
                            KeyUtils.getFingerPrint(otherKeys.get(0)));
                }
            }
        }
    }

    private Session logIn(SshClient client, List<KeyPair> identities) throws IOException {
        client.start();
        ClientSession ssh = client.connect(connection.user(), connection.host(), connection.port())
                .verify(LOGIN_LIMIT)
                .getSession();
        identities.forEach(ssh::addPublicKeyIdentity);
        Secret password = connection.password();
        if (password != null) {
            ssh.addPasswordIdentity(password.reveal());
        }
        ssh.auth().verify(LOGIN_LIMIT);
        return new SftpSession(client, SftpClientFactory.instance().createSftpClient(ssh, 3));
    }

    private SshClient newClient() {
        SshClient client = SshClient.setUpDefaultClient();
        // Nothing is taken from the worker's own ~/.ssh.
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setServerKeyVerifier((ssh, address, key) -> accepts(key));
        client.setSignatureFactories(client.getSignatureFactories().stream()
                .filter(signature -> !signature.getName().contains("-cert-"))
                .sorted(Comparator.comparingInt(this::rank))
                .toList());
        // The processor has instructions for AES; the library's first choice, ChaCha20, runs in plain Java.
        client.setCipherFactories(client.getCipherFactories().stream()
                .sorted(Comparator.comparing(cipher ->
                        cipher.getName().contains("-gcm") ? 0 : cipher.getName().endsWith("-ctr") ? 1 : 2))
                .toList());
        CoreModuleProperties.IDLE_TIMEOUT.set(client, SILENCE_LIMIT);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.NIO_WORKERS.set(client, 2);
        return client;
    }

    private boolean accepts(PublicKey key) {
        boolean isPinned = pinned.filter(pin -> pin.fingerprint().equals(KeyUtils.getFingerPrint(key)))
                .isPresent();
        if (!isPinned) {
            otherKeys.add(key);
        }
        return isPinned;
    }

    /** The pinned type comes first, then the one that OpenSSH prefers, and last those whose keys were the wrong ones. */
    private int rank(NamedFactory<Signature> signature) {
        String type = KeyUtils.getCanonicalKeyType(signature.getName());
        if (typesOffered().contains(type)) {
            return 3;
        }
        if (pinned.map(HostKey::type).filter(type::equals).isPresent()) {
            return 0;
        }
        return type.equals("ssh-ed25519") ? 1 : 2;
    }

    private Set<String> typesOffered() {
        return otherKeys.stream().map(KeyUtils::getKeyType).collect(toSet());
    }

    private List<KeyPair> identities() {
        Secret key = connection.privateKey();
        if (key == null) {
            return List.of();
        }
        Secret passphrase = connection.passphrase();
        List<KeyPair> pairs = new ArrayList<>();
        try {
            pairs.addAll(SecurityUtils.getKeyPairResourceParser()
                    .loadKeyPairs(
                            null,
                            NamedResource.ofName("privateKey"),
                            FilePasswordProvider.of(passphrase == null ? null : passphrase.reveal()),
                            key.reveal()));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            // The parser's own message may quote the key.
            throw badKey();
        }
        if (pairs.isEmpty()) {
            throw badKey();
        }
        return pairs;
    }

    private Failure badKey() {
        return new Failure(
                RemoteError.BAD_PRIVATE_KEY,
                "The privateKey of '%s' can't be read; give the whole OpenSSH or PEM text with its line breaks, and its 'passphrase' if it has one"
                        .formatted(connection.name()));
    }

    private void refuseIfFinal(Exception e) {
        int code = e instanceof SshException refusal ? refusal.getDisconnectCode() : 0;
        if (code == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE) {
            throw new Failure(
                    RemoteError.LOGIN_REFUSED,
                    "%s refused the login of '%s'; check the user and the password or privateKey of connection '%s'"
                            .formatted(connection.address(), connection.user(), connection.name()),
                    e);
        }
        if (code == SshConstants.SSH2_DISCONNECT_KEY_EXCHANGE_FAILED) {
            throw new Failure(
                    RemoteError.NO_COMMON_PROTOCOL,
                    "%s has no algorithm in common with Millrace (%s); ask its owner to enable a current one"
                            .formatted(connection.address(), e.getMessage()),
                    e);
        }
    }
}
