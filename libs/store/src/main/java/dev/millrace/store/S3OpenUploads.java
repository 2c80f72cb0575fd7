package dev.millrace.store;

import io.minio.AbortMultipartUploadArgs;
import io.minio.Http;
import io.minio.ListMultipartUploadsArgs;
import io.minio.MinioAsyncClient;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import okhttp3.Response;

/** The multipart uploads of a key that have not ended. The library's own listing can't read MinIO's answer. */
final class S3OpenUploads extends MinioAsyncClient {
    private static final Pattern ID = Pattern.compile("<UploadId>([^<]+)</UploadId>");

    private final String bucket;
    private final String key;

    /** No other key may start with this one. */
    S3OpenUploads(MinioAsyncClient client, String bucket, String key) {
        super(client);
        this.bucket = bucket;
        this.key = key;
    }

    List<String> ids() throws IOException {
        try (Response answer = executeGetAsync(
                        ListMultipartUploadsArgs.builder().bucket(bucket).build(),
                        null,
                        new Http.QueryParameters("uploads", "", "prefix", key))
                .join()) {
            return ID.matcher(answer.body().string())
                    .results()
                    .map(found -> found.group(1))
                    .toList();
        }
    }

    CompletableFuture<?> abort(String id) {
        return abortMultipartUpload(AbortMultipartUploadArgs.builder()
                .bucket(bucket)
                .object(key)
                .uploadId(id)
                .build());
    }
}
