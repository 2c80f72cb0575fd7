package dev.millrace.connectors;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.connectors.remote.RemoteStore;
import dev.millrace.connectors.remote.SftpLogin;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Fields;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.ObjectStore;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An SFTP server, which must prove its identity with the pinned {@code hostKey} before it is sent any credential.
 *
 * @param hostKey an OpenSSH public key, a line of known_hosts, a SHA256 fingerprint, or {@link #UNKNOWN_KEY}
 * @param path the folder that all paths are in; by default the one that the login starts in
 */
public record SftpConnection(
        String name,
        @Nullable String title,
        @Nullable String description,
        String host,
        Integer port,
        String user,
        @Nullable Secret password,
        @Nullable Secret privateKey,
        @Nullable Secret passphrase,
        String hostKey,
        @Nullable String path)
        implements Connector {
    /** Matches no server, so that a connection can be saved and tested to learn its key. */
    public static final String UNKNOWN_KEY = "unknown";

    public SftpConnection {
        Fields.definitionName(name);
        port = requireNonNullElse(port, 22);
        Hosts.check(host, port);
        required(user, "user");
        if (hostKey == null
                || !(hostKey.equals(UNKNOWN_KEY) || HostKey.parse(hostKey).isPresent())) {
            throw invalid(
                    "hostKey",
                    hostKey == null ? "MISSING_FIELD" : "INVALID_VALUE",
                    "'hostKey' must be the server's public key (ssh-ed25519 AAAA...) or its fingerprint (SHA256:...);"
                            + " to learn it, save 'hostKey: unknown' and test the connection");
        }
    }

    @Override
    public String address() {
        return "sftp://" + host + ":" + port;
    }

    @Override
    public List<Problem> warnings() {
        List<Problem> warnings = new ArrayList<>();
        if (password == null && privateKey == null) {
            warnings.add(new Problem(
                    "password", "SECRET_NEEDED", "The connection can't log in; give it a password or a privateKey"));
        }
        if (hostKey.equals(UNKNOWN_KEY)) {
            warnings.add(new Problem(
                    "hostKey",
                    "HOST_KEY_NEEDED",
                    "Jobs fail until the key is pinned; test the connection to see the one that the server offers"));
        }
        return warnings;
    }

    @Override
    public ObjectStore open() {
        return new RemoteStore(address(), path, () -> new SftpLogin(this).open());
    }
}
