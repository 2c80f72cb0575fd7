package dev.millrace.connectors;

import static dev.millrace.model.json.Fields.invalid;
import static dev.millrace.model.json.Fields.required;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.remote.FtpLogin;
import dev.millrace.connectors.remote.RemoteStore;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.Fields;
import dev.millrace.model.secret.Secret;
import dev.millrace.store.ObjectStore;
import java.io.ByteArrayInputStream;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An FTP server.
 *
 * @param certificate the server's own, in PEM; it is then the only one accepted, in place of those that Java trusts
 * @param path the folder that all paths are in; by default the one that the login starts in
 */
public record FtpConnection(
        String name,
        @Nullable String title,
        @Nullable String description,
        String host,
        Integer port,
        String user,
        @Nullable Secret password,
        Tls tls,
        @Nullable String certificate,
        @Nullable String path)
        implements Connector {
    public enum Tls {
        /** The connection starts in the clear and is upgraded before the login. */
        EXPLICIT,
        /** The connection starts with the TLS handshake. */
        IMPLICIT,
        NONE;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Tls read(JsonNode written) {
            return switch (written.asText()) {
                case "explicit", "true" -> EXPLICIT;
                case "implicit" -> IMPLICIT;
                case "none", "false" -> NONE;
                default -> throw invalid("", "INVALID_VALUE", "This must be one of explicit, implicit, none");
            };
        }
    }

    public FtpConnection {
        Fields.definitionName(name);
        tls = requireNonNullElse(tls, Tls.EXPLICIT);
        port = requireNonNullElse(port, tls == Tls.IMPLICIT ? 990 : 21);
        Hosts.check(host, port);
        if (Stream.of(required(user, "user"), password == null ? "" : password.held(), requireNonNullElse(path, ""))
                .anyMatch(text -> text.chars().anyMatch(Character::isISOControl))) {
            throw invalid(
                    "", "INVALID_VALUE", "FTP can't carry a line break in 'user', 'password' or 'path'; remove it");
        }
        if (certificate != null
                && (tls == Tls.NONE || certificatesIn(certificate).isEmpty())) {
            throw invalid(
                    "certificate",
                    "INVALID_VALUE",
                    "'certificate' goes with TLS, and must be PEM text that starts with -----BEGIN CERTIFICATE-----");
        }
    }

    public List<Certificate> certificates() {
        return certificate == null ? List.of() : certificatesIn(certificate);
    }

    /** The scheme is part of it, so that a stored password is never sent in the clear unless it is given again. */
    @Override
    public String address() {
        return (tls == Tls.NONE ? "ftp://" : "ftps://") + host + ":" + port;
    }

    @Override
    public List<Problem> warnings() {
        return tls == Tls.NONE
                ? List.of(new Problem(
                        "tls",
                        "NOT_ENCRYPTED",
                        "The password and the files travel in the clear; remove 'tls' if the server offers it"))
                : List.of();
    }

    @Override
    public ObjectStore open() {
        return new RemoteStore(address(), path, () -> new FtpLogin(this).open());
    }

    private static List<Certificate> certificatesIn(String pem) {
        try {
            return List.copyOf(CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8))));
        } catch (CertificateException e) {
            return List.of();
        }
    }
}
