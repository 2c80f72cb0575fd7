package dev.millrace.api;

import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.HttpHeaders;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Checks the token and its role before any resource method runs. */
public final class Authentication {
    private static final String SCHEME = "Bearer ";

    private final Callers callers;
    private final CurrentCaller current;

    Authentication(Callers callers, CurrentCaller current) {
        this.callers = callers;
        this.current = current;
    }

    @ServerRequestFilter
    public void authenticate(HttpHeaders headers, ResourceInfo resource) {
        Caller caller = Optional.ofNullable(headers.getHeaderString(HttpHeaders.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
                .flatMap(header ->
                        callers.withToken(header.substring(SCHEME.length()).strip()))
                .orElseThrow(() -> new Failure(
                        CommonError.UNAUTHENTICATED,
                        "The token is missing or unknown; send a valid one as 'Authorization: Bearer TOKEN'"));
        caller.require(neededFor(resource.getResourceMethod()), "This call");
        current.set(caller);
    }

    private static Role neededFor(Method method) {
        Needs needs = method.isAnnotationPresent(Needs.class)
                ? method.getAnnotation(Needs.class)
                : method.getDeclaringClass().getAnnotation(Needs.class);
        return needs == null ? Role.ADMIN : needs.value();
    }
}
