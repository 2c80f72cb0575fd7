package dev.millrace.cli.stack;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;

/** The random passwords and keys of one stack. */
final class Credentials {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final RememberedValues values;

    Credentials(DataFolder data) throws IOException {
        values = new RememberedValues(data.root().resolve("secrets.properties"));
    }

    /** Hexadecimal, so that it needs no escaping anywhere. */
    String password(String name) {
        return values.get(name, value -> true, Credentials::randomPassword);
    }

    static String randomPassword() {
        return HexFormat.of().formatHex(randomBytes());
    }

    String key(String name) {
        return values.get(name, value -> true, () -> Base64.getEncoder().encodeToString(randomBytes()));
    }

    private static byte[] randomBytes() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
