package dev.millrace.store;

import static java.util.stream.Collectors.toSet;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.stage.Parallel;
import io.minio.BucketExistsArgs;
import io.minio.CopyObjectArgs;
import io.minio.GetObjectArgs;
import io.minio.Http;
import io.minio.MakeBucketArgs;
import io.minio.MinioAsyncClient;
import io.minio.ObjectWriteArgs;
import io.minio.RemoveObjectArgs;
import io.minio.SourceObject;
import io.minio.StatObjectArgs;
import io.minio.StatObjectResponse;
import io.minio.errors.ErrorResponseException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import okhttp3.Dispatcher;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import org.apache.commons.io.IOUtils;

/** An S3 bucket as an object store. */
public final class S3Store implements ObjectStore {
    private static final OkHttpClient HTTP = httpClient();

    /** What the loser of a race to make a bucket is told, while the winner is at work and afterwards. */
    private static final Set<String> BEING_MADE = Set.of("OperationAborted", "BucketAlreadyOwnedByYou");

    /** Only this client gives a listing page by page. Each call is waited for. */
    private final MinioAsyncClient client;

    private final String bucket;
    private final S3Calls calls;
    private final S3Listing listing;
    private final S3Writes writes;
    private final boolean overTls;

    public S3Store(Bucket where) {
        String address = Bucket.address(where.endpoint(), where.region());
        bucket = where.name();
        writes = where.writes();
        calls = new S3Calls(bucket);
        overTls = address.startsWith("https:");
        client = MinioAsyncClient.builder()
                .endpoint(address)
                .region(where.region())
                .credentialsProvider(where.login().provider(where.region()))
                .httpClient(HTTP)
                .build();
        listing = new S3Listing(client, calls);
    }

    @Override
    public void write(String key, Content content) {
        calls.run("write", key, () -> {
            new S3Upload(client, calls, key, writes, overTls).put(content);
            return key;
        });
    }

    /** S3 shows an object only once it is whole. */
    @Override
    public void replace(String key, Content content) {
        write(key, content);
    }

    @Override
    public InputStream read(String key) {
        return calls.run(
                "read",
                key,
                () -> client.getObject(GetObjectArgs.builder()
                                .bucket(bucket)
                                .object(key)
                                .build())
                        .join());
    }

    @Override
    public Optional<Entry> stat(String key) {
        return head(key)
                .map(found -> new Entry(key, found.size(), found.lastModified().toInstant()));
    }

    private Optional<StatObjectResponse> head(String key) {
        try {
            StatObjectResponse found = calls.run(
                    "read",
                    key,
                    () -> client.statObject(StatObjectArgs.builder()
                                    .bucket(bucket)
                                    .object(key)
                                    .build())
                            .join());
            return Optional.of(found);
        } catch (Failure e) {
            if (e.code() != CommonError.NOT_FOUND) {
                throw e;
            }
            requireBucket(key);
            return Optional.empty();
        }
    }

    /** The answer to a HEAD has no body, so only a GET tells a missing bucket from a missing object. */
    private void requireBucket(String missingKey) {
        try {
            IOUtils.closeQuietly(read(missingKey));
        } catch (Failure e) {
            if (e.code() != CommonError.NOT_FOUND) {
                throw e;
            }
        }
    }

    @Override
    public List<Entry> list(String folder) {
        return listing.entries(folder, false, "")
                .sorted(Comparator.comparing(Entry::key))
                .toList();
    }

    @Override
    public Stream<Entry> walk(String folder, String after) {
        return listing.entries(folder, true, after);
    }

    @Override
    public Set<String> names(String folder, Prefixes wanted, int limit) {
        return listing.names(folder, wanted).limit(limit).collect(toSet());
    }

    /**
     * Completing an upload late would spare this copy. But on AWS a delete of the key meanwhile can undo the upload without
     * a word, and nothing would stop a stale worker from completing its own.
     */
    @Override
    public void move(String from, String to) {
        Optional<StatObjectResponse> found = head(from);
        calls.run(
                "move",
                from,
                () -> client.copyObject(CopyObjectArgs.builder()
                                .bucket(bucket)
                                .object(to)
                                .headers(writes.headers())
                                .source(found.map(head -> measured(from, head))
                                        .orElseGet(() -> source(from).build()))
                                .build())
                        .join());
        delete(from);
    }

    /** Told the size, the library does not ask for it again. */
    private SourceObject measured(String key, StatObjectResponse head) {
        // At just this size it can't decide between a copy in one piece and one in parts, and loops.
        SourceObject.Builder source =
                head.size() == ObjectWriteArgs.MAX_PART_SIZE ? source(key).offset(0L) : source(key);
        return new SourceObject(source.build(), head.size(), head.etag());
    }

    private SourceObject.Builder source(String key) {
        return SourceObject.builder().bucket(bucket).object(key);
    }

    @Override
    public void delete(String key) {
        calls.run(
                "delete",
                key,
                () -> client.removeObject(RemoveObjectArgs.builder()
                                .bucket(bucket)
                                .object(key)
                                .build())
                        .join());
    }

    @Override
    public void discard(String key) {
        delete(key);
        calls.run("abort the uploads of", key, () -> {
            S3OpenUploads uploads = new S3OpenUploads(client, bucket, key);
            uploads.ids().forEach(id -> uploads.abort(id).join());
            return key;
        });
    }

    /** Services that start together race to do this. */
    public void createBucketIfMissing() {
        calls.run("create", "", () -> {
            if (!client.bucketExists(BucketExistsArgs.builder().bucket(bucket).build())
                    .join()) {
                try {
                    client.makeBucket(MakeBucketArgs.builder().bucket(bucket).build())
                            .join();
                } catch (CompletionException e) {
                    if (!(e.getCause() instanceof ErrorResponseException refusal
                            && BEING_MADE.contains(refusal.errorResponse().code()))) {
                        throw e;
                    }
                }
            }
            return bucket;
        });
    }

    /** S3 answers some requests with 500 or 503 in normal service, and expects the client to repeat them. */
    private static OkHttpClient httpClient() {
        Dispatcher dispatcher = new Dispatcher(Executors.newCachedThreadPool(Parallel.daemons("s3")));
        dispatcher.setMaxRequestsPerHost(64);
        return Outbound.client()
                .dispatcher(dispatcher)
                .protocols(List.of(Protocol.HTTP_1_1))
                .addInterceptor(new Http.StatusRetryInterceptor())
                .readTimeout(Duration.ofMinutes(5))
                .writeTimeout(Duration.ofMinutes(5))
                .build();
    }
}
