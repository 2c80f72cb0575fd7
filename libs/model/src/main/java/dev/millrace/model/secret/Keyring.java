package dev.millrace.model.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The installation's AES-256 keys. The first one encrypts; any of them decrypts, so that keys can be rotated. */
public final class Keyring {
    private static final int NONCE_BYTES = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final List<SecretKeySpec> keys;

    public Keyring(List<String> base64Keys) {
        keys = base64Keys.stream()
                .map(key -> new SecretKeySpec(Base64.getDecoder().decode(key), "AES"))
                .toList();
        if (keys.isEmpty() || keys.stream().anyMatch(key -> key.getEncoded().length != 32)) {
            throw new IllegalArgumentException(
                    "MILLRACE_KEYS must list 32-byte keys in base64; make one with: openssl rand -base64 32");
        }
    }

    public static String newKey() {
        return Base64.getEncoder().encodeToString(random(32));
    }

    /** The keyring as it will be once the older keys have been removed. */
    public Keyring firstOnly() {
        return new Keyring(
                List.of(Base64.getEncoder().encodeToString(keys.get(0).getEncoded())));
    }

    /** An unreadable secret keeps the text that it has, so that its key can come back. */
    public String seal(Secret secret) {
        return secret.unreadable().map(Secret.Unreadable::sealed).orElseGet(() -> encrypt(secret));
    }

    private String encrypt(Secret secret) {
        byte[] nonce = random(NONCE_BYTES);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, keys.get(0), nonce)
                    .doFinal(secret.reveal().getBytes(UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Nothing if none of the keys sealed it. */
    public Optional<Secret> open(String sealed) {
        byte[] bytes = Base64.getDecoder().decode(sealed);
        return keys.stream().flatMap(key -> decrypt(key, bytes).stream()).findFirst();
    }

    private static Optional<Secret> decrypt(SecretKeySpec key, byte[] bytes) {
        try {
            return Optional.of(new Secret(new String(
                    cipher(Cipher.DECRYPT_MODE, key, bytes).doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES),
                    UTF_8)));
        } catch (AEADBadTagException anotherKeys) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** HMAC-SHA-256 of a text in UTF-8. */
    public static byte[] hmac(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Cipher cipher(int mode, SecretKeySpec key, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(128, nonce, 0, NONCE_BYTES));
        return cipher;
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
