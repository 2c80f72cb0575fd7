package dev.millrace.store;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CompletionException;

/** Runs calls to a bucket, and turns what they throw into failures that say who must act. */
record S3Calls(String bucket) {
    private static final Set<String> BAD_LOGINS =
            Set.of("InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "InvalidToken", "InvalidTokenId");

    /** These may come with a status that does not tell, even in the body of a 200. */
    private static final Set<String> PASSING = Set.of(
            "InternalError", "SlowDown", "ServiceUnavailable", "RequestTimeout", "OperationAborted", "NoSuchUpload");

    interface Call<T> {
        T run() throws MinioException, IOException;
    }

    <T> T run(String verb, String key, Call<T> call) {
        String place = "Could not %s '%s' in bucket '%s'".formatted(verb, key, bucket);
        try {
            return call.run();
        } catch (CompletionException e) {
            throw explain(place, requireNonNullElse(e.getCause(), e));
        } catch (IOException local) {
            throw new Failure(CommonError.STORE_UNAVAILABLE, place + ": " + local.getMessage(), local);
        } catch (MinioException | IllegalArgumentException | IllegalStateException e) {
            throw explain(place, e);
        }
    }

    static boolean isPassing(int status) {
        return (status >= 500 && status != 501) || status == 408 || status == 429;
    }

    private static Failure explain(String place, Throwable thrown) {
        if (thrown instanceof Failure noCredentials) {
            return noCredentials;
        }
        if (thrown instanceof ErrorResponseException refusal) {
            return refusal(place, refusal);
        }
        return thrown instanceof IllegalArgumentException
                ? new Failure(StoreError.STORE_REFUSED, place + ": " + thrown.getMessage(), thrown)
                : new Failure(
                        CommonError.STORE_UNAVAILABLE,
                        "%s: %s; check the endpoint, and that the server is up".formatted(place, thrown.getMessage()),
                        thrown);
    }

    private static Failure refusal(String place, ErrorResponseException e) {
        String code = e.errorResponse().code();
        int status = e.response().code();
        if (code.equals("NoSuchKey")) {
            return new Failure(CommonError.NOT_FOUND, place + ": there is no such file", e);
        }
        if (BAD_LOGINS.contains(code)) {
            return new LoginRefused(
                    "%s: %s; check the access key, the secret key and that any session token is still valid"
                            .formatted(place, code),
                    e);
        }
        if (code.equals("AccessDenied")) {
            return new Failure(
                    StoreError.ACCESS_DENIED,
                    "%s: %s; check the keys and the bucket's policy, which may demand 'encryption' or 'acl'"
                            .formatted(place, code),
                    e);
        }
        String message = "%s: %s (%s)".formatted(place, e.getMessage(), code);
        return isPassing(status) || PASSING.contains(code)
                ? new Failure(CommonError.STORE_UNAVAILABLE, message, e)
                : new Failure(StoreError.STORE_REFUSED, message + "; check the bucket, its region and the endpoint", e);
    }
}
