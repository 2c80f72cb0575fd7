package dev.millrace.api;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells whose a token is. Each service with an API has one such bean. */
public interface Callers {
    String SCHEME = "Bearer ";

    Optional<Caller> withToken(String token);

    /** The caller behind a request's {@code Authorization} header. */
    default Caller authenticate(@Nullable String header) {
        return Optional.ofNullable(header)
                .filter(given -> given.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
                .flatMap(given -> withToken(given.substring(SCHEME.length()).strip()))
                .orElseThrow(() -> new Failure(
                        CommonError.UNAUTHENTICATED,
                        "The token is missing or unknown; send a valid one as 'Authorization: Bearer TOKEN'"));
    }
}
