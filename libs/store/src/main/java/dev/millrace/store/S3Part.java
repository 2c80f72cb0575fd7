package dev.millrace.store;

import io.minio.Checksum;
import io.minio.Http;
import io.minio.PutObjectAPIBaseArgs;
import io.minio.errors.MinioException;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The bytes of one request, kept off the heap so that it can be repeated. Their file has no name, so a crash leaves nothing. */
final class S3Part implements Closeable {
    static final Checksum.Algorithm CHECKSUM = Checksum.Algorithm.CRC32;

    private final Map<Checksum.Algorithm, Checksum.Hasher> hashers;
    private final RandomAccessFile file;
    private long bytes;

    /** Without TLS the request's signature has to cover its body, which takes a second hash. */
    S3Part(boolean overTls) throws IOException {
        try {
            hashers = overTls
                    ? Map.of(CHECKSUM, CHECKSUM.hasher())
                    : Map.of(
                            CHECKSUM, CHECKSUM.hasher(), Checksum.Algorithm.SHA256, Checksum.Algorithm.SHA256.hasher());
        } catch (MinioException e) {
            throw new IllegalStateException(e);
        }
        Path name = Files.createTempFile("millrace-", ".upload");
        try {
            file = new RandomAccessFile(name.toFile(), "rw");
        } finally {
            Files.delete(name);
        }
    }

    long bytes() {
        return bytes;
    }

    void add(byte[] block, int offset, int length) throws IOException {
        file.write(block, offset, length);
        hashers.values().forEach(hasher -> hasher.update(block, offset, length));
        bytes += length;
    }

    /** Makes this the body of a request, once. */
    <B extends PutObjectAPIBaseArgs.Builder<B, ?>> B fill(B request, Http.Headers others) throws IOException {
        file.seek(0);
        Http.Headers checksums = Checksum.makeHeaders(hashers, true, false);
        return request.file(file, bytes).headers(Http.Headers.merge(others, checksums));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
