package dev.millrace.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.secret.Secret;
import dev.millrace.model.stage.Inspection;
import dev.millrace.testing.TestS3;
import org.junit.jupiter.api.Test;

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

    private String refusal(String bucket, String secretKey) {
        Inspection answer = connectors.test(new S3Connection(
                "lake", null, null, TestS3.endpoint(), null, bucket, TestS3.ACCESS_KEY, new Secret(secretKey)));
        assertThat(answer.ok()).isFalse();
        return answer.message();
    }
}
