package dev.millrace.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.stage.Inspection;
import dev.millrace.testing.TestS3;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class S3ConnectionTest extends FileConnectionContract {
    @Override
    FileConnection emptyConnection() {
        return TestS3.connection("lake");
    }

    @Test
    void aTestNamesAWrongKeyAndAMissingBucket() {
        assertThat(refusal(((S3Connection) connection).bucket(), "wrong-key"))
                .contains("secret key")
                .doesNotContain("wrong-key");
        assertThat(refusal("never-made", TestS3.SECRET_KEY)).contains("NoSuchBucket");
    }

    @ParameterizedTest
    @ValueSource(strings = {"My_Lake", "s3://lake", "lake/folder", "ab"})
    void aNameThatNoBucketCanHaveIsRefusedAtOnce(String bucket) {
        assertThatThrownBy(() -> new S3Connection("lake", null, null, null, null, bucket, "key", null))
                .hasMessageContaining("the bucket's name alone");
    }

    private String refusal(String bucket, String secretKey) {
        Inspection answer = connectors.test(new S3Connection(
                "lake", null, null, TestS3.endpoint(), null, bucket, TestS3.ACCESS_KEY, new Secret(secretKey)));
        assertThat(answer.ok()).isFalse();
        return answer.message();
    }
}
