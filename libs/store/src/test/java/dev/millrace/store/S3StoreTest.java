package dev.millrace.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.model.failure.Failure;
import dev.millrace.model.secret.Secret;
import dev.millrace.testing.Processes;
import dev.millrace.testing.TestS3;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class S3StoreTest extends ObjectStoreContract {
    private static final Secret KEY = new Secret(TestS3.SECRET_KEY);

    private final String bucket = TestS3.newBucket();

    @Override
    ObjectStore store() {
        return store(bucket, KEY);
    }

    @Test
    void servicesThatStartTogetherAllGetTheirBucket() {
        assumeTrue(Processes.isOnPath("minio"), "S3Proxy refuses the client's request for a bucket");
        List<S3Store> stores =
                Stream.generate(() -> store("raced-for", KEY)).limit(16).toList();

        stores.stream()
                .map(store ->
                        CompletableFuture.runAsync(store::createBucketIfMissing, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(stores.get(0).list("")).isEmpty();
    }

    @Test
    void aMissingBucketIsNotTakenForAMissingFile() {
        ObjectStore store = store("mistyped", KEY);

        assertThatThrownBy(() -> store.stat("a.csv"))
                .hasFieldOrPropertyWithValue("code", StoreError.STORE_REFUSED)
                .hasMessageContaining("NoSuchBucket");
    }

    @Test
    void aBucketNameThatCannotBeIsTheUsersToFix() {
        ObjectStore store = store("s3://lake", KEY);

        assertThatThrownBy(() -> store.list("")).hasFieldOrPropertyWithValue("code", StoreError.STORE_REFUSED);
        assertThatThrownBy(() -> store.move("a", "b")).hasFieldOrPropertyWithValue("code", StoreError.STORE_REFUSED);
    }

    @Test
    void aRefusedEndpointIsNotQuoted() {
        assertThatThrownBy(() -> new Bucket("https://user:hunter2@s3.example/lake", "us-east-1", "lake", "key", KEY))
                .hasMessageContaining("endpoint")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aWrongKeyIsTheUsersToFix() {
        ObjectStore store = store(bucket, new Secret("wrong"));
        assertThat(catchThrowableOfType(Failure.class, () -> store.list("")).code())
                .isEqualTo(StoreError.ACCESS_DENIED);
    }

    private static S3Store store(String name, Secret secretKey) {
        return new S3Store(new Bucket(TestS3.endpoint(), "us-east-1", name, TestS3.ACCESS_KEY, secretKey));
    }
}
