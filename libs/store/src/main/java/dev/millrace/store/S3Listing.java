package dev.millrace.store;

import dev.millrace.model.failure.Failure;
import dev.millrace.store.ObjectStore.Entry;
import io.minio.ListObjectsV2Args;
import io.minio.MinioAsyncClient;
import io.minio.messages.Item;
import io.minio.messages.ListBucketResultV2;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of a bucket. A page is asked for only when the one before it has been used up. */
record S3Listing(MinioAsyncClient client, S3Calls calls) {
    private record Query(String folder, String namePrefix, boolean deep, String after) {
        String prefix() {
            return (folder.isEmpty() || folder.endsWith("/") ? folder : folder + "/") + namePrefix;
        }
    }

    Stream<Entry> entries(String folder, boolean deep, String after) {
        Query query = new Query(folder, "", deep, after);
        return from(page(query, null), query);
    }

    /** One page settles a small folder. In a large one the search narrows, down to a request for each prefix. */
    Stream<String> names(String folder, Prefixes wanted) {
        if (wanted.size() == 0) {
            return Stream.empty();
        }
        Query query = new Query(folder, wanted.common(), false, "");
        ListBucketResultV2 first = page(query, null);
        return first.isTruncated() && wanted.size() > 1
                ? wanted.halves().stream().flatMap(half -> names(folder, half))
                : from(first, query).map(Entry::name).filter(wanted::match);
    }

    /** A page may be empty and yet not the last, as among many deleted versions. The library's own listing would end there. */
    private Stream<Entry> from(ListBucketResultV2 first, Query query) {
        return Stream.iterate(
                        first, Objects::nonNull, page -> page.isTruncated() ? page(query, tokenOf(page, query)) : null)
                .flatMap(page -> page.contents().stream().map(item -> entry(item, page)))
                .filter(entry -> !entry.key().endsWith("/"));
    }

    private static Entry entry(Item item, ListBucketResultV2 page) {
        item.setEncodingType(page.encodingType());
        return new Entry(item.objectName(), item.size(), item.lastModified().toInstant());
    }

    private String tokenOf(ListBucketResultV2 page, Query query) {
        String token = page.nextContinuationToken();
        if (token == null || token.isEmpty()) {
            throw new Failure(
                    StoreError.STORE_REFUSED,
                    "Could not list '%s' in bucket '%s': the server gave a first page and no way to the next; it must support ListObjectsV2"
                            .formatted(query.folder(), calls.bucket()));
        }
        return token;
    }

    private ListBucketResultV2 page(Query query, @Nullable String token) {
        return calls.run(
                "list",
                query.folder(),
                () -> client.listObjectsV2(ListObjectsV2Args.builder()
                                .bucket(calls.bucket())
                                .prefix(query.prefix())
                                .delimiter(query.deep() ? "" : "/")
                                .encodingType("url")
                                .startAfter(query.after().isEmpty() ? null : query.after())
                                .continuationToken(token)
                                .build())
                        .join()
                        .result());
    }
}
