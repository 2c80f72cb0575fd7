package dev.millrace.extract.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Stands for a row: the first 96 bits of the SHA-256 of its values. */
public record Digest(long high, int low) {
    private static final int HIGH_DIGITS = 16;
    private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(DigestUtils::getSha256Digest);

    /** Of the values at these places. */
    public static Digest of(@Nullable String[] row, int... places) {
        MessageDigest digest = SHA_256.get();
        ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
        for (int place : places) {
            String value = row[place];
            byte[] bytes = value == null ? new byte[0] : value.getBytes(UTF_8);
            digest.update(length.putInt(0, value == null ? -1 : bytes.length).array());
            digest.update(bytes);
        }
        ByteBuffer hash = ByteBuffer.wrap(digest.digest());
        return new Digest(hash.getLong(), hash.getInt());
    }

    static Digest parse(String hex) {
        return new Digest(
                HexFormat.fromHexDigitsToLong(hex, 0, HIGH_DIGITS),
                HexFormat.fromHexDigits(hex, HIGH_DIGITS, hex.length()));
    }

    String hex() {
        return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
    }
}
