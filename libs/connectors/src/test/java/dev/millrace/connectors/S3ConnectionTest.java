package dev.millrace.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.stage.Inspection;
import dev.millrace.testing.Requests;
import dev.millrace.testing.TestS3;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        assertThatThrownBy(() -> define("bucket: '%s', accessKey: key".formatted(bucket)))
                .hasMessageContaining("the bucket's name alone");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            region: here                                       | accessKey
            identity: worker, accessKey: k                     | takes the place of keys
            accessKey: k, roleArn: r                           | stsEndpoint
            accessKey: k, externalId: partner                  | roleArn
            accessKey: k, encryption: s3, kmsKey: k            | encryption: kms
            accessKey: k, acl: public-read                     | bucket-owner-full-control
            """)
    void optionsThatDoNotFitAreRefusedAtOnce(String options, String message) {
        assertThatThrownBy(() -> define("bucket: lake, " + options)).hasMessageContaining(message);
    }

    @Test
    void theWorkersOwnRightsAreWarnedOf() {
        assertThat(define("bucket: lake, identity: worker").warnings())
                .extracting(Problem::code)
                .containsExactly("WORKER_IDENTITY");
    }

    private static S3Connection define(String options) {
        return Requests.definition(
                "{kind: Connection, name: lake, type: s3, endpoint: '%s', %s}".formatted(TestS3.endpoint(), options),
                S3Connection.class);
    }

    private String refusal(String bucket, String secretKey) {
        Inspection answer = connectors.test(
                define("bucket: %s, accessKey: %s, secretKey: %s".formatted(bucket, TestS3.ACCESS_KEY, secretKey)));
        assertThat(answer.ok()).isFalse();
        return answer.message();
    }
}
