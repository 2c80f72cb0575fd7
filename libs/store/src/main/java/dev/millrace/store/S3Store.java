package dev.millrace.store;

import static dev.millrace.model.json.Fields.required;

import dev.millrace.model.connection.S3Connection;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Parallel;
import io.minio.BucketExistsArgs;
import io.minio.Checksum;
import io.minio.CopyObjectArgs;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.MakeBucketArgs;
import io.minio.MinioClient;
import io.minio.RemoveObjectArgs;
import io.minio.Result;
import io.minio.SourceObject;
import io.minio.StatObjectArgs;
import io.minio.StatObjectResponse;
import io.minio.UploadObjectArgs;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import io.minio.messages.Item;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import okhttp3.Dispatcher;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;

/** An S3 bucket as an object store. */
public final class S3Store implements ObjectStore {
    private static final OkHttpClient HTTP = httpClient();
    private static final long PART_BYTES = 16 * 1024 * 1024;
    private static final int MAX_PARTS = 10_000;
    private static final Set<String> DENIALS = Set.of("AccessDenied", "InvalidAccessKeyId", "SignatureDoesNotMatch");

    private final MinioClient client;
    private final String bucket;

    private interface Call<T> {
        T run() throws MinioException, IOException;
    }

    public S3Store(S3Connection connection) {
        bucket = connection.bucket();
        client = MinioClient.builder()
                .endpoint(connection.address())
                .region(connection.region())
                .credentials(
                        connection.accessKey(),
                        required(connection.secretKey(), "secretKey").reveal())
                .httpClient(HTTP)
                .build();
    }

    /** The content is spooled to disk first, so an upload holds no part on the heap and can be repeated. */
    @Override
    public void write(String key, Content content) {
        call("write", key, () -> {
            Path spool = Files.createTempFile("millrace-", ".upload");
            try {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(spool), 256 * 1024)) {
                    content.writeTo(out);
                }
                long partBytes = Math.max(PART_BYTES, Files.size(spool) / MAX_PARTS + 1);
                return client.uploadObject(UploadObjectArgs.builder()
                        .bucket(bucket)
                        .object(key)
                        .filename(spool.toString(), partBytes)
                        .contentType("application/octet-stream")
                        .checksum(Checksum.Algorithm.CRC32)
                        .build());
            } finally {
                Files.delete(spool);
            }
        });
    }

    /** S3 shows an object only once it is whole. */
    @Override
    public void replace(String key, Content content) {
        write(key, content);
    }

    @Override
    public InputStream read(String key) {
        return call(
                "read",
                key,
                () -> client.getObject(
                        GetObjectArgs.builder().bucket(bucket).object(key).build()));
    }

    @Override
    public Optional<Entry> stat(String key) {
        try {
            StatObjectResponse found = call(
                    "read",
                    key,
                    () -> client.statObject(
                            StatObjectArgs.builder().bucket(bucket).object(key).build()));
            return Optional.of(new Entry(key, found.size(), found.lastModified().toInstant()));
        } catch (Failure e) {
            if (e.code() == CommonError.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public List<Entry> list(String folder) {
        return entries(folder, false);
    }

    @Override
    public List<Entry> walk(String folder) {
        return entries(folder, true);
    }

    @Override
    public void move(String from, String to) {
        SourceObject source = SourceObject.builder().bucket(bucket).object(from).build();
        call(
                "move",
                from,
                () -> client.copyObject(CopyObjectArgs.builder()
                        .bucket(bucket)
                        .object(to)
                        .source(source)
                        .build()));
        delete(from);
    }

    @Override
    public void delete(String key) {
        call("delete", key, () -> {
            client.removeObject(
                    RemoveObjectArgs.builder().bucket(bucket).object(key).build());
            return key;
        });
    }

    /** Services that start together race to do this. */
    public void createBucketIfMissing() {
        call("create", "", () -> {
            if (!client.bucketExists(BucketExistsArgs.builder().bucket(bucket).build())) {
                try {
                    client.makeBucket(MakeBucketArgs.builder().bucket(bucket).build());
                } catch (ErrorResponseException e) {
                    if (!e.errorResponse().code().equals("BucketAlreadyOwnedByYou")) {
                        throw e;
                    }
                }
            }
            return bucket;
        });
    }

    private List<Entry> entries(String folder, boolean recursive) {
        String prefix = folder.isEmpty() || folder.endsWith("/") ? folder : folder + "/";
        return call("list", folder, () -> {
            List<Entry> entries = new ArrayList<>();
            for (Result<Item> result : client.listObjects(ListObjectsArgs.builder()
                    .bucket(bucket)
                    .prefix(prefix)
                    .recursive(recursive)
                    .build())) {
                Item item = result.get();
                if (!item.isDir() && !item.objectName().endsWith("/")) {
                    entries.add(new Entry(
                            item.objectName(), item.size(), item.lastModified().toInstant()));
                }
            }
            entries.sort(Comparator.comparing(Entry::key));
            return entries;
        });
    }

    private <T> T call(String verb, String key, Call<T> call) {
        String place = "Could not %s '%s' in bucket '%s'".formatted(verb, key, bucket);
        try {
            return call.run();
        } catch (Failure e) {
            throw e;
        } catch (ErrorResponseException e) {
            throw refusal(place, e);
        } catch (IllegalArgumentException e) {
            throw new Failure(StoreError.STORE_REFUSED, place + ": " + e.getMessage(), e);
        } catch (MinioException | IOException | IllegalStateException e) {
            throw new Failure(CommonError.STORE_UNAVAILABLE, place + ": " + e.getMessage(), e);
        }
    }

    private static Failure refusal(String place, ErrorResponseException e) {
        String code = e.errorResponse().code();
        int status = e.response().code();
        if (code.equals("NoSuchKey")) {
            return new Failure(CommonError.NOT_FOUND, place + ": there is no such file", e);
        }
        if (DENIALS.contains(code)) {
            return new Failure(
                    StoreError.ACCESS_DENIED,
                    "%s: %s; check the access key, the secret key and the bucket's policy".formatted(place, code),
                    e);
        }
        boolean passing = status >= 500 || status == 408 || status == 429 || code.equals("RequestTimeout");
        return new Failure(
                passing ? CommonError.STORE_UNAVAILABLE : StoreError.STORE_REFUSED,
                "%s: %s (%s)".formatted(place, e.getMessage(), code),
                e);
    }

    private static OkHttpClient httpClient() {
        Dispatcher dispatcher = new Dispatcher(Executors.newCachedThreadPool(Parallel.daemons("s3")));
        dispatcher.setMaxRequestsPerHost(64);
        return new OkHttpClient.Builder()
                .dispatcher(dispatcher)
                .protocols(List.of(Protocol.HTTP_1_1))
                .followRedirects(false)
                .socketFactory(new PromptSockets())
                .connectTimeout(Duration.ofSeconds(15))
                .readTimeout(Duration.ofMinutes(5))
                .writeTimeout(Duration.ofMinutes(5))
                .build();
    }
}
