package dev.millrace.store;

import io.minio.CompleteMultipartUploadArgs;
import io.minio.CreateMultipartUploadArgs;
import io.minio.Http;
import io.minio.MinioAsyncClient;
import io.minio.PutObjectAPIArgs;
import io.minio.UploadPartArgs;
import io.minio.messages.Part;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One object on its way to S3. Its parts are sent while the next is being written, and no reader sees it before it is completed. */
final class S3Upload extends OutputStream {
    private static final int ABORT_SECONDS = 5;
    private static final long FIRST_PART_BYTES = 8 << 20;
    private static final int PARTS_AT_ONCE = 3;
    private static final int BUFFER_BYTES = 128 * 1024;
    private static final String CONTENT_TYPE = "application/octet-stream";

    private final MinioAsyncClient client;
    private final S3Calls calls;
    private final String bucket;
    private final String key;
    private final S3Writes writes;
    private final boolean overTls;
    private final List<CompletableFuture<Part>> sent = new ArrayList<>();
    private S3Part filling;
    private @Nullable String id;

    S3Upload(MinioAsyncClient client, S3Calls calls, String key, S3Writes writes, boolean overTls) throws IOException {
        this.client = client;
        this.calls = calls;
        this.bucket = calls.bucket();
        this.key = key;
        this.writes = writes;
        this.overTls = overTls;
        filling = new S3Part(overTls);
    }

    /**
     * S3 takes 10,000 parts of up to 5 GiB, and some servers want them all of one size. So they grow only after 40 GB, and
     * then fast enough for the 5 TB of the largest object.
     */
    static long partBytes(int partsBefore) {
        return FIRST_PART_BYTES << Math.min(9, Math.max(0, partsBefore / 250 - 19));
    }

    /** An object that fits a part takes a single request. If anything fails, nothing is left. */
    void put(ObjectStore.Content content) throws IOException {
        try {
            OutputStream out = new BufferedOutputStream(this, BUFFER_BYTES);
            content.writeTo(out);
            out.flush();
            if (id == null) {
                sendWhole();
            } else {
                send();
                complete(id);
            }
        } catch (IOException | RuntimeException e) {
            abort();
            throw e;
        }
    }

    private void sendWhole() throws IOException {
        try (S3Part whole = filling) {
            client.putObject(whole.fill(PutObjectAPIArgs.builder(), writes.headers())
                            .bucket(bucket)
                            .object(key)
                            .contentType(CONTENT_TYPE)
                            .build())
                    .join();
        }
    }

    private void complete(String uploadId) {
        Part[] parts = sent.stream().map(CompletableFuture::join).toArray(Part[]::new);
        client.completeMultipartUpload(CompleteMultipartUploadArgs.builder()
                        .bucket(bucket)
                        .object(key)
                        .uploadId(uploadId)
                        .parts(parts)
                        .build())
                .join();
    }

    /** The server may be the very trouble, so it gets little time to drop the parts. */
    private void abort() {
        IOUtils.closeQuietly(filling);
        String started = id;
        if (started != null) {
            CompletableFuture.allOf(sent.toArray(CompletableFuture[]::new))
                    .exceptionally(failure -> null)
                    .thenCompose(settled -> new S3OpenUploads(client, bucket, key).abort(started))
                    .handle((reply, failure) -> true)
                    .completeOnTimeout(false, ABORT_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }

    @Override
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            if (filling.bytes() == partBytes(sent.size())) {
                // Whoever writes the content can't tell what the client's exceptions mean.
                filling = calls.run("write", key, () -> {
                    send();
                    return new S3Part(overTls);
                });
            }
            int count = (int) Math.min(length - done, partBytes(sent.size()) - filling.bytes());
            filling.add(bytes, offset + done, count);
            done += count;
        }
    }

    private void send() throws IOException {
        if (id == null) {
            id = begin();
        }
        if (sent.size() >= PARTS_AT_ONCE) {
            sent.get(sent.size() - PARTS_AT_ONCE).join();
        }
        S3Part part = filling;
        UploadPartArgs request = part.fill(UploadPartArgs.builder(), new Http.Headers())
                .bucket(bucket)
                .object(key)
                .uploadId(id)
                .partNumber(sent.size() + 1)
                .build();
        // AWS completes an upload only if each part's checksum is stated again.
        String checksum = request.headers().getFirst(S3Part.CHECKSUM.header());
        sent.add(client.uploadPart(request)
                .thenApply(
                        reply -> new Part(request.partNumber(), reply.part().etag(), checksum, null, null, null, null))
                .whenComplete((done, failure) -> IOUtils.closeQuietly(part)));
    }

    private String begin() {
        return client.createMultipartUpload(CreateMultipartUploadArgs.builder()
                        .bucket(bucket)
                        .object(key)
                        .headers(Http.Headers.merge(
                                writes.headers(),
                                new Http.Headers(
                                        "Content-Type",
                                        CONTENT_TYPE,
                                        "x-amz-checksum-algorithm",
                                        S3Part.CHECKSUM.toString())))
                        .build())
                .join()
                .result()
                .uploadId();
    }
}
