package dev.millrace.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.millrace.model.connection.S3Connection;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.secret.Secret;
import dev.millrace.testing.TestS3;
import org.junit.jupiter.api.Test;

class S3StoreTest extends ObjectStoreContract {
    private final S3Connection bucket = TestS3.newBucket("lake");

    @Override
    ObjectStore store() {
        return new S3Store(bucket);
    }

    @Test
    void aWrongKeyIsTheUsersToFix() {
        ObjectStore store = new S3Store(new S3Connection(
                "lake",
                null,
                null,
                bucket.endpoint(),
                bucket.region(),
                bucket.bucket(),
                bucket.accessKey(),
                new Secret("wrong")));
        assertThat(catchThrowableOfType(Failure.class, () -> store.list("")).code())
                .isEqualTo(StoreError.ACCESS_DENIED);
    }
}
