package dev.millrace.api;

import java.util.Optional;

/** Tells whose a token is. Each service with an API has one such bean. */
public interface Callers {
    Optional<Caller> withToken(String token);
}
