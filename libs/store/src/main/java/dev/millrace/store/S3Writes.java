package dev.millrace.store;

import static dev.millrace.model.json.Fields.invalid;

import io.minio.Http;
import org.jspecify.annotations.Nullable;

/** What a bucket's policy may demand of each call that makes an object. */
public record S3Writes(
        @Nullable Encryption encryption,
        @Nullable String kmsKey,
        @Nullable String acl) {
    public static final S3Writes PLAIN = new S3Writes(null, null, null);

    /** Whose key the server encrypts with. */
    public enum Encryption {
        S3,
        KMS
    }

    public S3Writes {
        if (kmsKey != null && (encryption != Encryption.KMS || !kmsKey.matches("\\p{Graph}+"))) {
            throw invalid(
                    "kmsKey", "INVALID_VALUE", "'kmsKey' goes with 'encryption: kms', and is a key's id, alias or ARN");
        }
        if (acl != null && !acl.matches("private|bucket-owner-(read|full-control)")) {
            throw invalid(
                    "acl",
                    "INVALID_VALUE",
                    "'acl' must be one of private, bucket-owner-read, bucket-owner-full-control");
        }
    }

    /** For a put, a copy and the start of a multipart upload. S3 refuses them on the parts. */
    Http.Headers headers() {
        Http.Headers headers = new Http.Headers();
        if (encryption != null) {
            headers.put("x-amz-server-side-encryption", encryption == Encryption.KMS ? "aws:kms" : "AES256");
        }
        if (kmsKey != null) {
            headers.put("x-amz-server-side-encryption-aws-kms-key-id", kmsKey);
        }
        if (acl != null) {
            headers.put("x-amz-acl", acl);
        }
        return headers;
    }
}
