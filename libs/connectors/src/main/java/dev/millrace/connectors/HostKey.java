package dev.millrace.connectors;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The identity of an SSH server.
 *
 * @param type such as {@code ssh-ed25519}; null when only the fingerprint is known
 * @param fingerprint as {@code ssh-keygen -l} prints it
 */
public record HostKey(@Nullable String type, String fingerprint) {
    private static final Pattern FINGERPRINT = Pattern.compile("SHA256:[A-Za-z0-9+/]{43}");
    private static final Pattern PUBLIC_KEY =
            Pattern.compile("((?:ssh|ecdsa)-[\\w-]+)\\s+(AAAA[A-Za-z0-9+/]{60,}={0,2})(?:\\s|$)");

    /** Finds a public key or a fingerprint in a line as ssh-keyscan or ssh-keygen prints it. */
    public static Optional<HostKey> parse(String line) {
        Matcher key = PUBLIC_KEY.matcher(line);
        if (key.find() && key.group(2).length() % 4 == 0) {
            return Optional.of(
                    new HostKey(key.group(1), fingerprintOf(Base64.getDecoder().decode(key.group(2)))));
        }
        return FINGERPRINT.matcher(line).results().findFirst().map(found -> new HostKey(null, found.group()));
    }

    private static String fingerprintOf(byte[] key) {
        try {
            return "SHA256:"
                    + Base64.getEncoder()
                            .withoutPadding()
                            .encodeToString(MessageDigest.getInstance("SHA-256").digest(key));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
