package dev.millrace.extract.table;

import dev.millrace.extract.database.SourceError;
import dev.millrace.model.connection.Pseudonyms;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.secret.Secret;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;

/** Replaces values with hashes of them, in hex. */
public final class Pseudonymizer {
    private final @Nullable Secret key;

    /** @param key the installation's */
    public Pseudonymizer(@Nullable Secret key) {
        this.key = key;
    }

    /** The function is for one thread. */
    UnaryOperator<String> by(Pseudonyms method) {
        return switch (method) {
            case HMAC_SHA256 -> keyed();
            case SHA1 -> DigestUtils::sha1Hex;
            case SHA256 -> DigestUtils::sha256Hex;
            case SHA512 -> DigestUtils::sha512Hex;
        };
    }

    private UnaryOperator<String> keyed() {
        if (key == null) {
            throw new Failure(
                    SourceError.INVALID_OPTION,
                    "'pseudonymize' needs the installation's key; have MILLRACE_PSEUDONYM_KEY set for extract-service");
        }
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key.reveal())::hmacHex;
    }
}
