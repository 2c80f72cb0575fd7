package dev.millrace.store;

import dev.millrace.model.failure.Failure;
import org.jspecify.annotations.Nullable;

/** A denial of the credentials themselves, as against a right that their holder lacks. */
final class LoginRefused extends Failure {
    LoginRefused(String message, @Nullable Throwable cause) {
        super(StoreError.ACCESS_DENIED, message, cause);
    }
}
